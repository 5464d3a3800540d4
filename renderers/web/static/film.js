// @ts-check
// What each slot of the page holds at each moment. It was all drawn in Python: see film.py.
"use strict";

/**
 * @typedef {number[]} Lines
 * @typedef {Record<string, Lines>} Slots
 * @typedef {object} FilmData
 * @property {string[]} lines  every distinct line of markup
 * @property {Record<string, [number, Lines][]>} changes  by slot: from which moment on it holds which lines
 * @property {Slots} present  what the latest moment has besides
 * @property {Slots[]} tried  for each legal lay, what is shown instead while it is tried
 */

/** @type {Lines} */
const NOTHING = [];

class Film {
  /** @param {FilmData} data */
  constructor(data) {
    this.data = data;
    /** @type {WeakMap<Element, Lines>} */
    this.shown = new WeakMap();
  }

  /** @param {string} packed  JSON, gzipped, in base 64 */
  static async unpack(packed) {
    const text = atob(packed);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Film(await new Response(stream).json());
  }

  /** @param {string} slot @param {number} moment */
  at(slot, moment) {
    return this.data.changes[slot]?.findLast(([from]) => from <= moment)?.[1] ?? NOTHING;
  }

  /** @param {Lines} lines */
  markup(lines) {
    return lines.map((line) => this.data.lines[line]).join("\n");
  }

  /** The page arrives with the latest moment drawn. @param {number} moment */
  takeAsShown(moment) {
    for (const element of document.querySelectorAll("[data-slot]")) {
      this.shown.set(element, this.at(element.getAttribute("data-slot") ?? "", moment));
    }
  }

  /**
   * Fill the slots within an element, and any that they bring with them. Those that are right already are left alone.
   * @param {ParentNode} root
   * @param {(slot: string) => Lines} linesOf
   */
  project(root, linesOf) {
    for (const element of root.querySelectorAll("[data-slot]")) {
      const lines = linesOf(element.getAttribute("data-slot") ?? "");
      if (this.shown.get(element) === lines) continue;
      this.shown.set(element, lines);
      element.innerHTML = this.markup(lines);
      this.project(element, linesOf);
    }
  }
}
