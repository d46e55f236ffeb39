/** Finds where a string or a comment ends, however long it is. */

/** The end of the token that starts at `at`, or 0 if none does. */
export type Scanner = (text: string, at: number) => number

/** A pattern must not repeat a group without a bound: the engine keeps a stack entry for each turn, and runs out. */
export type Token = Scanner | RegExp

const PIECES_PER_MATCH = 1024

const scannerOf = (token: Token): Scanner => {
  if (typeof token === "function") return token
  const pattern = new RegExp(token.source, "y")
  return (text, at) => {
    pattern.lastIndex = at
    return pattern.test(text) ? pattern.lastIndex : 0
  }
}

export const firstOf = (...tokens: Array<Token>): Scanner => {
  const scanners = tokens.map(scannerOf)
  return (text, at) => {
    let end = 0
    for (let next = 0; end === 0 && next < scanners.length; next++) end = scanners[next]!(text, at)
    return end
  }
}

/** `open`, any number of `piece`, and `close` if it is there. */
export const quoted = (open: RegExp, piece: RegExp, close: RegExp): Scanner => {
  const [opening, closing] = [scannerOf(open), scannerOf(close)]
  const pieces = scannerOf(new RegExp(`(?:${piece.source}){1,${PIECES_PER_MATCH}}`))
  return (text, at) => {
    let end = opening(text, at)
    if (end === 0) return 0
    for (let next = end; next > 0; next = pieces(text, end)) end = next
    return closing(text, end) || end
  }
}
