/** Finds the paragraph of a README that says what the project is. */

const HEAD_CHARS = 8192
const OPENING_PARAGRAPHS = 8
/** A shorter paragraph with no full stop is a title or a row of links. */
const SENTENCE_CHARS = 40

const HEADING_OR_CODE = /^#.*|```[^]*?```/gm
/** A line of HTML, a table, a quotation, a list, a badge, a reStructuredText directive or an underline. */
const MARKUP_LINE = /^\s*(?:[<|>:!-]|\.\.|\[!|\* )|^[=-]{3}/m
const LINK_OR_EMPHASIS = /\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])|[*`]/g
const DEFINITION = /^[^.。]{0,30}(?: is (?:an?|the) |是一)/

const isSentence = (paragraph: string): boolean => /[.。!！]/.test(paragraph) || paragraph.length > SENTENCE_CHARS

/** The one that says "X is a…", or else the first that is a sentence. */
export const summaryOf = (readme: string): string | undefined => {
  const paragraphs = readme
    .slice(0, HEAD_CHARS)
    .replace(HEADING_OR_CODE, "")
    .split(/\n\s*\n/)
    .filter((paragraph) => !MARKUP_LINE.test(paragraph))
    .map((paragraph) => paragraph.replace(LINK_OR_EMPHASIS, "$1").trim())
  return paragraphs.slice(0, OPENING_PARAGRAPHS).find((one) => DEFINITION.test(one)) ?? paragraphs.find(isSentence)
}
