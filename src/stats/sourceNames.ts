import type { Source } from "./counts.ts"

/** What the terminal and the English page call each source. */
export const SOURCE_NAMES: Readonly<Record<Source, string>> = {
  rereads: "Short re-reads",
  arguments: "Anchors in place of old text",
  folding: "Folding, less its stubs",
  anchors: "Anchors on rows",
  changeRows: "Rows in edit results",
  standing: "Text in every request",
  recalls: "Recalled results",
}
