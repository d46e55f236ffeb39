/** Reads the arguments of `grep`, with the options that other hosts' search tools have. */
import { type Arguments, isEmpty } from "../../text/callArguments.ts"
import { type Spellings, switchIn, UnknownForm } from "./fileArguments.ts"

/** Well under half of the limit on hits, so that a match and all its context are within it. */
const MAX_CONTEXT = 50

/** Switches that are on unless they are turned off, so that `false` is no filler. */
const ON_BY_DEFAULT = ["case_sensitive", "regex", "recursive"]

export const GREP_SPELLINGS: Spellings = {
  otherNames: {
    pattern: ["query"],
    include: ["glob"],
    context: ["-C"],
    after: ["-A"],
    before: ["-B"],
    ignore_case: ["-i", "ignoreCase", "case_insensitive"],
    case_sensitive: ["caseSensitive"],
    regex: ["is_regex", "isRegex", "isRegexp", "use_regex"],
    literal: ["-F", "fixed_strings"],
    recursive: [],
    encoding: [],
    files_only: ["-l", "-c", "count", "files_with_matches"],
    output_mode: [],
    // These are about how hits are shown. They do not change which lines match, as `-v` or `type` would.
    head_limit: [],
    limit: [],
    "-n": [],
  },
  isFiller: (value, name) => isEmpty(value) && !(value === false && ON_BY_DEFAULT.includes(name)),
}

export const repairGrep = (args: Arguments): Arguments => {
  if (switchIn(args, "recursive") === false) {
    throw new UnknownForm('grep always searches subfolders. For one folder alone, send include="./*".')
  }
  const { pattern, context = 0, after = 0, before = 0 } = args
  if (typeof pattern !== "string") return args
  const isLiteral = switchIn(args, "literal") || switchIn(args, "regex") === false
  const ignoresCase = switchIn(args, "ignore_case") || switchIn(args, "case_sensitive") === false
  return {
    ...args,
    pattern: (ignoresCase ? "(?i)" : "") + (isLiteral ? pattern.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&") : pattern),
    files_only: switchIn(args, "files_only") ?? /^(?:files|count)/.test(String(args.output_mode)),
    context: Math.min(MAX_CONTEXT, Math.max(Number(context), Number(after), Number(before))),
  }
}
