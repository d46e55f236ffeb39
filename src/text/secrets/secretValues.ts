/** What a value says of itself. */
import { anyOf } from "../patterns.ts"

const NOT_A_VALUE = anyOf(
  "i",
  // A reference says where a secret is.
  /^(?:\$[{(]|\{\{|#\{|<%|%\(|%\w+%$|\{\w*\}$|<[\w -]+>$|%[sv]$|!(?:ref|sub|getatt|secret|vault)\b|\[masked\]$)/,
  // A switch, a permission, an encoding, a type or a version range.
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|read|write|inherit|include|omit|same-origin|required|optional)$/,
  /^(?:utf-?8|ascii|base64|hex|bearer ?|basic ?|str|string|number|int|bool|boolean)$|^(?:[\^~]|[<>=]=)\d+\.\d/,
  /^(?:bearer|basic|token) (?:\$|\{|<|\[masked\])/,
  // Nothing, a sign or two, or the code between two strings, as in `"token: " + token + "."`.
  /^[ -/:-@[-`{-~]{0,2}$|^(?:\.{3}|\*+)$/,
  /^(?: \+|[,)]) /,
)
export const isValue = (value: string): boolean => !NOT_A_VALUE.test(value) && !/^\$[A-Z_]+\b|^\$[a-z_]+$/.test(value)

/** Letters with digits or signs among them, as no word has. */
export const isUnlikeAWord = (value: string): boolean =>
  /^[!-~]{4,}$/.test(value) && /\d|[a-z][!@#$%^&+]/i.test(value) && !/^[a-z_][\w.]*[([]|\]\(/i.test(value)

export const looksRandom = (value: string): boolean =>
  /^[\w+/=.:~-]{16,}$/.test(value) &&
  !/^[./~]|:\/\//.test(value) &&
  value.split(/[_./:-]/).some((part) => part.length >= 8 && /\d.*\d/.test(part))
