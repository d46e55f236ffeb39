/** `dsh-belay/testing`: the laws that somebody with a `Files` of their own can run, from any test runner. */
export { editLaws } from "./editLaws.ts"
export { filesLaws } from "./filesLaws.ts"
export { LawBroken, type LawOptions, type LawReport } from "./LawBroken.ts"
