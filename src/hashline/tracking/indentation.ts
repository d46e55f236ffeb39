/** How much of a line is looked at for its indentation. */
export const MAX_INDENTATION = 1024

/** A number for the tabs and spaces at `start`: equal for the same indentation, and greater for a deeper one. */
export const indentationAt = (text: string, start: number): number => {
  let depth = 0
  for (let at = start; at < start + MAX_INDENTATION && (text[at] === " " || text[at] === "\t"); at++) {
    depth += text[at] === " " ? 1 : MAX_INDENTATION
  }
  return depth
}

export const indentationOf = (line: string): number => indentationAt(line, 0)
