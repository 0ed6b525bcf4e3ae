/** The text of each view, with its undo history. The address and the tab's history keep them across a reload. */

import type { Source } from "../questions.js";
import { addressOfView, writeAddress, type View } from "./address.js";

/** Keys that follow each other so closely are undone together. */
const typingPauseMs = 800;
/** Browsers drop changes of the address that come too fast, so the last is made again until it holds. */
const rewriteMs = 1000;

export type Texts = Record<View, Source>;

const trails = (): { past: Source[]; future: Source[] } => ({ past: [], future: [] });

class Drafts {
  view: View = "sudoku";
  onChange: () => void = () => undefined;
  address = "";
  /** Whether it holds the text. */
  isLinked = true;

  #texts: Texts = { sudoku: { text: "" }, tile: { text: "" }, cover: { text: "" } };
  #trails = { sudoku: trails(), tile: trails(), cover: trails() };
  #lastKey = -Infinity;
  #rewrite: number | undefined;

  get source(): Source {
    return this.#texts[this.view];
  }

  get canUndo(): boolean {
    return this.#trails[this.view].past.length > 0;
  }

  get canRedo(): boolean {
    return this.#trails[this.view].future.length > 0;
  }

  start(texts: Texts, view: View): void {
    this.#texts = texts;
    this.switchTo(view);
  }

  switchTo(view: View): void {
    this.view = view;
    this.amend({});
  }

  change(source: Source, view = this.view): void {
    this.view = view;
    this.#trails[view] = { past: [...this.#trails[view].past, this.source], future: [] };
    this.#show(source);
  }

  /** For another puzzle altogether. The browser's Back leads to the old one, even after a reload. */
  replace(source: Source, view = this.view): void {
    history.pushState(null, "");
    this.change(source, view);
  }

  type(text: string): void {
    const now = performance.now();
    if (now - this.#lastKey < typingPauseMs) this.amend({ text });
    else this.change({ ...this.source, text });
    this.#lastKey = now;
  }

  /** A change that is no step of its own for Undo. */
  amend(change: Partial<Source>): void {
    this.#show({ ...this.source, ...change });
  }

  travel(from: "past" | "future"): void {
    const trail = this.#trails[this.view];
    const source = trail[from].pop();
    if (!source) return;
    trail[from === "past" ? "future" : "past"].push(this.source);
    this.#show(source);
  }

  #show(source: Source): void {
    this.#texts[this.view] = source;
    this.#lastKey = -Infinity;
    this.#keep();
    this.onChange();
  }

  #keep(): void {
    const address = writeAddress(this.view, this.source);
    this.isLinked = address !== undefined;
    this.address = address ?? addressOfView(this.view);
    try {
      history.replaceState(this.#texts, "", this.address);
    } catch (error) {
      console.warn(error);
    }
    clearTimeout(this.#rewrite);
    if (location.hash !== this.address) this.#rewrite = setTimeout(() => this.#keep(), rewriteMs);
  }
}

export const drafts = new Drafts();
