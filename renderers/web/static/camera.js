// @ts-check
// Looking at the map: drag, pinch and wheel. A hex's radius is 100 of the map's units.

/** @typedef {{x: number, y: number}} Point */

const CLOSEST = 2.2; // pixels to a unit
const COMFORTABLE = 0.42; // at this a phone shows a hex with its neighbours, and all can be read
const LEGIBLE = 0.25; // below this no name or value can be made out
const TAP = 8; // pixels that a finger may slip

class Camera {
  /** @param {SVGSVGElement} svg @param {(target: Element) => void} onTap */
  constructor(svg, onTap) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.svg = svg;
    this.map = { x, y, width, height };
    this.middle = { x: x + width / 2, y: y + height / 2 };
    this.scale = 0; // none is chosen, so the whole map is shown
    /** @type {Map<number, Point>} */
    this.fingers = new Map();
    this.travelled = 0;
    /** @type {Element} */
    this.touched = svg;

    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    svg.addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    svg.addEventListener("pointerup", (event) => this.fingers.delete(event.pointerId));
    svg.addEventListener("click", () => this.travelled < TAP && onTap(this.touched));
    svg.addEventListener("wheel", (event) => this.roll(event), { passive: false });
    new ResizeObserver(() => this.apply()).observe(svg);
  }

  get frame() {
    return this.svg.getBoundingClientRect();
  }

  /** The scale at which the whole map fits. */
  get whole() {
    return Math.min(this.frame.width / this.map.width, this.frame.height / this.map.height);
  }

  get present() {
    return Math.max(this.scale, this.whole);
  }

  apply() {
    if (!this.whole) return; // another tab is open
    const width = this.frame.width / this.present;
    const height = this.frame.height / this.present;
    const x = within(this.middle.x, width, this.map.x, this.map.width);
    const y = within(this.middle.y, height, this.map.y, this.map.height);
    this.middle = { x, y };
    this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }

  /** @param {number} factor @param {Point} [about]  a point of the screen that stays where it is */
  zoom(factor, about) {
    const before = this.present;
    const after = Math.max(this.whole, Math.min(CLOSEST, before * factor));
    if (about) {
      const { left, top, width, height } = this.frame;
      this.middle.x += (about.x - left - width / 2) * (1 / before - 1 / after);
      this.middle.y += (about.y - top - height / 2) * (1 / before - 1 / after);
    }
    this.scale = after > this.whole ? after : 0;
    this.apply();
  }

  /** Bring a part of the map into view, moving no more than is needed. @param {DOMRect} part */
  reveal(part) {
    if (!this.whole || !part.width) return;
    const { width, height } = this.frame;
    const fitting = Math.min(width / (part.width + 160), height / (part.height + 160));
    if (this.scale > fitting) this.scale = fitting;
    const middle = { x: part.x + part.width / 2, y: part.y + part.height / 2 };
    const roomX = Math.max(0, (width / this.present - part.width) / 2 - 80);
    const roomY = Math.max(0, (height / this.present - part.height) / 2 - 80);
    if (Math.abs(middle.x - this.middle.x) > roomX || Math.abs(middle.y - this.middle.y) > roomY) this.middle = middle;
    this.apply();
  }

  /** The same, and near enough to read. @param {DOMRect} part */
  approach(part) {
    if (this.whole && part.width && this.present < COMFORTABLE * 0.75) {
      this.scale = COMFORTABLE;
      this.middle = { x: part.x + part.width / 2, y: part.y + part.height / 2 };
    }
    this.reveal(part);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button) return;
    this.travelled = this.fingers.size ? TAP : 0;
    this.touched = /** @type {Element} */ (event.target);
    this.fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const from = this.fingers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.fingers.values()].find((finger) => finger !== from);
    this.fingers.set(event.pointerId, to);
    this.travelled += distance(from, to);
    this.middle.x -= (to.x - from.x) / this.fingers.size / this.present;
    this.middle.y -= (to.y - from.y) / this.fingers.size / this.present;
    if (other && distance(from, other)) {
      this.zoom(distance(to, other) / distance(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    } else {
      this.apply();
    }
  }

  /** A touchpad's pinch comes as a wheel with Ctrl. @param {WheelEvent} event */
  roll(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), { x: event.clientX, y: event.clientY });
  }
}

/** @param {Point} a @param {Point} b */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * The middle of a window, moved so that the window stays on the map.
 * @param {number} middle @param {number} span @param {number} start @param {number} length
 */
function within(middle, span, start, length) {
  if (span >= length) return start + length / 2;
  const beyond = Math.min(span / 4, (length - span) / 2); // so that an edge can be drawn out from under the buttons
  return Math.max(start + span / 2 - beyond, Math.min(start + length - span / 2 + beyond, middle));
}
