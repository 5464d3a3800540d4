// @ts-check
// What the reader is looking at, and the ways to change it. No rule of any game is known here.

document.documentElement.classList.add("live");

const WIDE = matchMedia("(min-width: 900px)"); // as in page.css: the map is always there, beside a panel
const ASK_EVERY = 30_000; // milliseconds
const COMPANY_LAYERS = ["run", "run-key", "outlines", "fence", "sites"]; // with a charter open, these show that company's
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

class Viewer {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.log = all("#log li");
    this.entries = this.log.map((line) => Number(line.id.slice(1)));
    this.rounds = this.log.flatMap((line, moment) => (line.nextElementSibling ? [] : [moment])); // their last moments
    this.last = this.log.length - 1;
    this.moment = this.last;
    this.card = ""; // "hex:E19", "company:PRR", "build" or "key"
    this.tried = -1;
    /** @type {Element | null} */
    this.opener = null;
    this.addressTimer = 0;
    this.slider = /** @type {HTMLInputElement} */ (one("#slider"));
    this.board = /** @type {SVGSVGElement} */ (document.querySelector("svg#board"));
    this.camera = new Camera(this.board, (target) => this.tapMap(target));
    /** @type {Map<string, Point>} */
    this.hexes = new Map();
    for (const hex of this.board.querySelectorAll("g")) {
      if (!hex.dataset.hex) continue;
      const { e, f } = hex.transform.baseVal.getItem(0).matrix;
      this.hexes.set(hex.dataset.hex, { x: e, y: f });
    }
    /** @type {Record<string, () => void>} */
    this.tools = {
      back: () => this.go(this.moment - 1),
      on: () => this.go(this.moment + 1),
      first: () => this.go(0),
      latest: () => this.go(this.last),
      roundBack: () => this.go(this.rounds.findLast((end) => end < this.moment) ?? 0),
      roundOn: () => this.go(this.rounds.find((end) => end > this.moment) ?? this.last),
      log: () => this.chooseTab("log"),
      link: () => copy(this.address(true), "The link to this moment is copied"),
      in: () => this.camera.zoom(1.5),
      out: () => this.camera.zoom(1 / 1.5),
      fit: () => this.camera.zoom(0),
      key: () => this.open(this.card === "key" ? "" : "key"),
      reload: () => location.replace(location.pathname),
      close: () => this.open(""),
    };

    film.takeAsShown(this.last);
    document.addEventListener("click", (event) => this.click(event));
    document.addEventListener("keydown", (event) => this.key(event));
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    addEventListener("hashchange", () => this.follow());
    WIDE.addEventListener("change", () => this.turnTo(document.body.dataset.tab ?? "map"));
    this.turnTo("map");
    this.follow();
    // On a phone a whole map cannot be read, so begin where something is happening.
    if (!this.card && this.camera.whole < LEGIBLE) this.camera.approach(this.extent(["sites", "outlines"]));
  }

  /** @param {string} kind */
  chosen(kind) {
    return this.card.startsWith(`${kind}:`) ? this.card.slice(kind.length + 1) : "";
  }

  /** @param {string} slot */
  linesOf(slot) {
    const company = this.chosen("company");
    if (company && COMPANY_LAYERS.includes(slot)) return this.film.at(`${slot}:${company}`, this.moment);
    const { present, tried } = this.film.data;
    const instead = this.moment === this.last ? (tried[this.tried]?.[slot] ?? present[slot]) : undefined;
    return instead ?? this.film.at(slot, this.moment);
  }

  draw() {
    one("#card").hidden = !this.card;
    one("#key").hidden = this.card !== "key";
    one("#details").dataset.slot = this.card;
    this.film.project(document, (slot) => this.linesOf(slot));
    for (const lay of all("[data-try]")) lay.setAttribute("aria-pressed", `${Number(lay.dataset.try) === this.tried}`);
    const at = this.hexes.get(this.chosen("hex"));
    one("#cursor").setAttribute("visibility", at ? "visible" : "hidden");
    if (at) one("#cursor").setAttribute("transform", `translate(${at.x} ${at.y})`);
    this.drawMoment();
    markChanges((slot) => this.film.markup(this.film.at(slot, Math.max(0, this.moment - 1))));
    // Browsers limit how often the address may change.
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => history.replaceState(null, "", this.address(false)), 200);
  }

  drawMoment() {
    const line = this.log[this.moment];
    const entry = this.entries[this.moment];
    one("#caption").replaceChildren(...[...line.querySelectorAll("i, span")].map((part) => part.cloneNode(true)));
    for (const marked of all("#log [aria-current], .round[aria-current]")) marked.removeAttribute("aria-current");
    line.setAttribute("aria-current", "step");
    for (const chart of all(".chart")) {
      const rounds = [...chart.querySelectorAll(".round")];
      rounds.find((round) => Number(round.getAttribute("data-entry")) >= entry)?.setAttribute("aria-current", "step");
    }
    this.slider.valueAsNumber = this.moment;
    this.slider.setAttribute("aria-valuetext", `Entry ${entry}, ${one(".now b").textContent}`);
    document.body.classList.toggle("past", this.moment < this.last);
    one("[data-do=back]").setAttribute("aria-disabled", `${this.moment === 0}`);
    for (const tool of all("[data-do=on], [data-do=latest]")) {
      tool.setAttribute("aria-disabled", `${this.moment === this.last}`);
    }
  }

  /** @param {number} moment */
  go(moment) {
    this.moment = Math.max(0, Math.min(this.last, moment));
    this.tried = -1;
    if (this.card === "build") this.card = "";
    this.draw();
    if (document.body.dataset.tab === "log") this.log[this.moment].scrollIntoView({ block: "nearest" });
    if (!this.card && this.camera.scale) this.camera.reveal(this.pointedOut());
  }

  /** One that was taken back is no longer in the log, so its link leads to what came before. @param {number} entry */
  goToEntry(entry) {
    this.go(this.entries.findLastIndex((number) => number <= entry));
  }

  /** @param {string} card */
  open(card) {
    const inCard = one("#card").contains(document.activeElement);
    if (!inCard) this.opener = document.activeElement;
    this.card = card;
    this.tried = -1;
    if (card && !WIDE.matches) this.turnTo("map");
    this.draw();
    one("#card").scrollTop = 0;
    const at = this.hexes.get(this.chosen("hex"));
    if (at) this.camera.approach(new DOMRect(at.x - 100, at.y - 100, 200, 200));
    if (this.chosen("company")) this.camera.approach(this.pointedOut());
    if (card === "build") this.camera.approach(this.extent(["sites"]));
    if (card && document.activeElement !== this.board) one("#card").focus({ preventScroll: true });
    if (!card && inCard) /** @type {HTMLElement | null} */ (this.opener)?.focus({ preventScroll: true });
  }

  pointedOut() {
    return this.extent(["run", "outlines"]);
  }

  /** The part of the map that these layers cover. @param {string[]} slots */
  extent(slots) {
    const layers = slots.map((slot) => /** @type {SVGGElement} */ (this.board.querySelector(`[data-slot=${slot}]`)));
    const boxes = layers.map((layer) => layer.getBBox()).filter((box) => box.width || box.height);
    if (!boxes.length) return new DOMRect();
    const left = Math.min(...boxes.map((box) => box.x));
    const top = Math.min(...boxes.map((box) => box.y));
    const right = Math.max(...boxes.map((box) => box.x + box.width));
    const bottom = Math.max(...boxes.map((box) => box.y + box.height));
    return new DOMRect(left, top, right - left, bottom - top);
  }

  /** @param {string} tab */
  turnTo(tab) {
    if (tab === "map" && WIDE.matches) tab = "sheet";
    document.body.dataset.tab = tab;
    for (const link of all("nav a")) link.setAttribute("aria-current", `${link.dataset.tab === tab}`);
    for (const panel of all(".panel")) panel.classList.toggle("open", panel.id === tab);
    if (tab === "log") this.log[this.moment].scrollIntoView({ block: "center" });
    if (tab === "market") this.centreMarket();
  }

  centreMarket() {
    const window = one("#market .scroll");
    const lefts = all(".market .chip").map((chip) => chip.getBoundingClientRect().left);
    if (!lefts.length) return;
    const { left, width } = window.getBoundingClientRect();
    window.scrollLeft += (Math.min(...lefts) + Math.max(...lefts)) / 2 + 14 - left - width / 2;
  }

  /** Such as "#m120/company:PRR". The latest moment needs no number, and then stays the latest. @param {boolean} fixed */
  address(fixed) {
    const moment = fixed || this.moment < this.last ? `m${this.entries[this.moment]}` : "";
    const card = this.card.includes(":") ? `/${encodeURI(this.card)}` : "";
    return location.href.split("#")[0] + (moment || card ? `#${moment}${card}` : "");
  }

  follow() {
    const [where, card] = location.hash.slice(1).split("/");
    if (all("nav a").some((link) => link.dataset.tab === where)) this.turnTo(where);
    this.goToEntry(/^m\d+$/.test(where) ? Number(where.slice(1)) : Infinity);
    const cards = Object.keys(this.film.data.changes).filter((slot) => /^(hex|company):/.test(slot));
    this.open(cards.find((slot) => encodeURI(slot) === card) ?? "");
  }

  /** @param {Element} target */
  tapMap(target) {
    const hex = target.closest("[data-hex]")?.getAttribute("data-hex");
    this.open(hex && hex !== this.chosen("hex") ? `hex:${hex}` : "");
  }

  /** @param {MouseEvent} event */
  click(event) {
    const target = /** @type {Element} */ (event.target);
    const control = /** @type {HTMLElement | null} */ (target.closest("a, button, [data-entry], [data-do]"));
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const data = control.dataset;
    if (data.do) this.tools[data.do]();
    else if (data.tab) this.chooseTab(data.tab);
    else if (data.company) this.open(`company:${data.company}`);
    else if (data.hex) this.open(`hex:${data.hex}`);
    else if (data.card) this.open(data.card);
    else if (data.try) this.tryLay(Number(data.try));
    else if (data.copy) copy(one(".order code").textContent ?? "", "Copied. Send it as a message to play it.");
    else this.goToEntry(Number(data.entry ?? control.getAttribute("href")?.slice(2)));
  }

  /** @param {string} tab */
  chooseTab(tab) {
    if (this.card && tab !== "map") this.open("");
    this.turnTo(tab);
    if (tab !== "map") one(`#${tab}`).focus({ preventScroll: true });
  }

  /** @param {number} lay */
  tryLay(lay) {
    this.tried = lay === this.tried ? -1 : lay;
    this.draw();
    document.querySelector(".order")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    /** @type {Record<string, string>} */
    const keys = { ",": "back", ".": "on", "+": "in", "=": "in", "-": "out", 0: "fit", "?": "key", Escape: "close" };
    Object.assign(keys, { "[": "roundBack", "]": "roundOn" });
    if (event.target !== this.slider) Object.assign(keys, { ArrowLeft: "back", ArrowRight: "on" });
    if (event.target === document.body) Object.assign(keys, { Home: "first", End: "latest" });
    if (/** @type {Element} */ (event.target).matches(".scroll") && event.key in ARROWS) return;
    if (event.target === this.board && event.key in ARROWS) this.moveCursor(ARROWS[event.key]);
    else if (event.key in keys) this.tools[keys[event.key]]();
    else return;
    event.preventDefault();
  }

  /** To the nearest hex that way; at first, to the one in the middle. @param {Point} way */
  moveCursor(way) {
    const from = this.hexes.get(this.chosen("hex"));
    /** @param {Point} at */
    const remoteness = (at) => {
      if (!from) return distance(at, this.camera.middle);
      const ahead = (at.x - from.x) * way.x + (at.y - from.y) * way.y;
      const aside = Math.abs((at.x - from.x) * way.y + (at.y - from.y) * way.x);
      return ahead > 1 ? Math.round(ahead + aside) : Infinity;
    };
    const [[hex, at]] = [...this.hexes].sort(([, a], [, b]) => remoteness(a) - remoteness(b));
    if (remoteness(at) < Infinity) this.open(`hex:${hex}`);
  }
}

/** The clipboard is refused to a page that came by plain HTTP. @param {string} text @param {string} said */
async function copy(text, said) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    field.select();
    if (!document.execCommand("copy")) said = text;
    field.remove();
  }
  const toast = one("#toast");
  toast.textContent = said;
  setTimeout(() => toast.textContent === said && toast.replaceChildren(), 3000);
}

/** A live page may lie open for days. It says when it is out of date, and never changes under the reader's hands. */
async function askForNewer() {
  if (document.hidden) return;
  const answer = await fetch(`${location.pathname}/edition`).catch(() => null);
  if (answer?.ok) one("#newer").hidden = (await answer.text()) === document.body.dataset.edition;
}

addEventListener("DOMContentLoaded", async () => {
  if (document.body.dataset.edition && location.protocol !== "file:") {
    document.addEventListener("visibilitychange", askForNewer);
    setInterval(askForNewer, ASK_EVERY);
  }
  try {
    new Viewer(await Film.unpack(one("#film").textContent ?? ""));
    document.body.classList.add("ready");
  } catch (error) {
    document.documentElement.classList.remove("live"); // an old browser still gets the latest position
    throw error;
  }
});
