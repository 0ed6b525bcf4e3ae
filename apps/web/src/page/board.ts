/** The cells that lie over a Sudoku's picture: picking them, typing in them, and their labels. */

import type { Drawing } from "../questions.js";
import { input, make, part } from "./dom.js";

/** A drag picks a cell only this near its centre, in cells, so that it can go diagonally. */
const dragReach = 0.42;
/** A key so soon after another may be the second figure of a number. */
const figurePauseMs = 1000;

const moves: Partial<Record<string, [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Contents {
  digits: (number | null)[];
  candidates?: number[][];
  rules: string[];
}

export class Board {
  /** In the order of picking. */
  picked: number[] = [];

  #cells = new Map<number, HTMLElement>();
  #side = 0;
  #names: string[] = [];
  #shape = "";
  #cursor = 0;
  #lastKey = { key: "", time: -Infinity };

  constructor(private readonly on: { digit: (digit: number) => void; pick: () => void; enter: () => void }) {
    part("cells").onkeydown = (event) => this.#press(event);
    part("cells").onpointermove = (event) => this.#drag(event);
  }

  lay(side: number, { cells, digits, rows, columns, inset, pitch }: Drawing): void {
    // A margin in per cent is of the width, even at the top.
    Object.assign(part("cells").style, { margin: `${100 * inset}%`, width: `${100 * pitch * columns}%` });
    const shape = JSON.stringify([side, digits, cells.map((digit) => digit === null)]);
    if (shape === this.#shape) return;
    [this.#shape, this.#side, this.#names] = [shape, side, digits];
    this.#cells.clear();
    const cellAt = (cell: number) => (cells[cell] === null ? make("div") : this.#makeCell(cell));
    const rowAt = (row: number) =>
      make("div", { role: "row" }, ...Array.from({ length: columns }, (_, column) => cellAt(row * side + column)));
    part("cells").replaceChildren(...Array.from({ length: rows }, (_, row) => rowAt(row)));
    const key = (digit: number, name: string, ariaLabel: string) =>
      make("button", { ariaLabel, onclick: () => this.on.digit(digit) }, name);
    part("keypad").replaceChildren(...digits.slice(1).map((name, at) => key(at + 1, name, name)), key(0, "⌫", "Erase"));
    this.#cursor = cells.findIndex((digit) => digit !== null);
    this.pick([]);
  }

  /** Such as `r1c3`. */
  nameOf(cell: number): string {
    return `r${Math.floor(cell / this.#side) + 1}c${(cell % this.#side) + 1}`;
  }

  label({ digits, candidates, rules }: Contents): void {
    const wordsOfRules = rules.map((rule) => rule.split(" "));
    for (const [cell, element] of this.#cells) {
      const digit = digits[cell];
      const marks = digit ? undefined : candidates?.[cell]?.map((candidate) => this.#names[candidate]);
      const within = wordsOfRules.filter((words) => words.includes(this.nameOf(cell)));
      element.ariaLabel = [
        `Row ${Math.floor(cell / this.#side) + 1}, column ${(cell % this.#side) + 1}: ${(digit ? this.#names[digit] : "empty") ?? ""}`,
        ...(marks ? [`candidates ${marks.join(", ")}`] : []),
        ...within.map((words) => words.filter((word) => !/^r\d+c\d+$/.test(word)).join(" ")),
      ].join("; ");
    }
  }

  pick(cells: number[]): void {
    this.picked = cells;
    this.#lastKey.time = -Infinity;
    for (const [cell, element] of this.#cells) {
      const order = cells.indexOf(cell) + 1;
      element.ariaSelected = String(order > 0);
      element.tabIndex = cell === this.#cursor ? 0 : -1;
      if (order > 0 && cells.length > 1) element.dataset.order = String(order);
      else delete element.dataset.order;
    }
    this.on.pick();
  }

  /** After a rule has been added, the next one starts afresh. */
  pickCursor(): void {
    this.pick(input("pick-several").checked ? [] : [this.#cursor]);
  }

  #makeCell(cell: number): HTMLElement {
    const onpointerdown = (event: PointerEvent) => {
      const adds = event.shiftKey || event.ctrlKey || event.metaKey || input("pick-several").checked;
      if (event.button === 0) this.#moveTo(cell, adds ? this.#toggled(cell) : [cell]);
    };
    const onfocus = (event: FocusEvent) => {
      const comesFromOutside = !part("cells").contains(event.relatedTarget as Node | null);
      this.#cursor = cell;
      if (comesFromOutside && this.picked.length === 0) this.pickCursor();
    };
    const element = make("div", { role: "gridcell", onpointerdown, onfocus });
    this.#cells.set(cell, element);
    return element;
  }

  #toggled(cell: number): number[] {
    return this.picked.includes(cell) ? this.picked.filter((other) => other !== cell) : [...this.picked, cell];
  }

  #extended(cell: number): number[] {
    return this.picked.includes(cell) ? this.picked : [...this.picked, cell];
  }

  #moveTo(cell: number, picked: number[]): void {
    this.#cursor = cell;
    this.pick(picked);
    this.#cells.get(cell)?.focus();
  }

  #drag({ buttons, clientX, clientY }: PointerEvent): void {
    if (buttons !== 1) return;
    const element = document.elementFromPoint(clientX, clientY);
    const [cell] = [...this.#cells].find(([, other]) => other === element) ?? [];
    if (!element || cell === undefined || cell === this.#cursor) return;
    const { x, y, width } = element.getBoundingClientRect();
    if (Math.hypot(clientX - x - width / 2, clientY - y - width / 2) < dragReach * width) {
      this.#moveTo(cell, this.#extended(cell));
    }
  }

  /** The next cell that way, beyond any holes. */
  #neighbour([down, right]: [number, number]): number {
    let [row, column] = [Math.floor(this.#cursor / this.#side), this.#cursor % this.#side];
    for (;;) {
      [row, column] = [row + down, column + right];
      if (Math.min(row, column) < 0 || Math.max(row, column) >= this.#side) return this.#cursor;
      if (this.#cells.has(row * this.#side + column)) return row * this.#side + column;
    }
  }

  #digitOf(key: string): number | undefined {
    const follows = performance.now() - this.#lastKey.time < figurePauseMs;
    const names = [
      ...(follows ? [this.#lastKey.key + key] : []),
      key.toUpperCase(),
      key.length === 1 ? String(parseInt(key, 36)) : "",
    ];
    const digit = names.map((name) => this.#names.indexOf(name)).find((found) => found > 0);
    this.#lastKey = { key, time: performance.now() };
    return digit ?? (["Backspace", "Delete", "0", "."].includes(key) ? 0 : undefined);
  }

  #press(event: KeyboardEvent): void {
    const move = moves[event.key];
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const digit = isChord ? undefined : this.#digitOf(event.key);
    if (move) {
      const cell = this.#neighbour(move);
      const skips = isChord || input("pick-several").checked;
      this.#moveTo(cell, event.shiftKey ? this.#extended(cell) : skips ? this.picked : [cell]);
    } else if (event.key === " ") {
      this.pick(this.#toggled(this.#cursor));
    } else if (event.key === "Enter") {
      this.on.enter();
    } else if (digit === undefined) {
      return;
    } else {
      if (this.picked.length === 0) this.pick([this.#cursor]);
      this.on.digit(digit);
    }
    event.preventDefault();
  }
}
