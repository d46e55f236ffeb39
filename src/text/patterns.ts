/** Builds a long regular expression out of short ones, each of which can have a name or a comment. */

/** The source of a group that matches any of the patterns. Their flags are dropped. */
export const oneOf = (...patterns: Array<RegExp | string>): string =>
  `(?:${patterns.map((pattern) => (typeof pattern === "string" ? pattern : pattern.source)).join("|")})`

export const anyOf = (flags: string, ...patterns: Array<RegExp | string>): RegExp =>
  new RegExp(oneOf(...patterns), flags)
