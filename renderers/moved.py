"""The present name of each module that has moved since it was released."""

MOVED = {
    "renderers.pictures.map.frames": "renderers.geometry.frames",
    "renderers.pictures.map.printing": "renderers.geometry.printing",
    "renderers.pictures.map.shapes": "renderers.geometry.shapes",
    "renderers.pictures.palette": "renderers.geometry.palette",
    "renderers.titles.t1830": "renderers.titles",
    "renderers.titles.t1876_30": "renderers.mechanics.seats",
    "renderers.titles.t1876_35": "renderers.mechanics.seats",
    "renderers.titles.t1876v2_30": "renderers.titles",
    "renderers.titles.t18ga": "renderers.titles",
}
