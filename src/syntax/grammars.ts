/** What can be asked about a file. Asking this loads nothing. */
import { type Grammar, languageOf } from "../text/languages.ts"

export type { Grammar }

export const grammarOf = (path: string): Grammar | undefined => languageOf(path).grammar

export const hasGrammar = (path: string): boolean => grammarOf(path) !== undefined

export const hasHeadings = (path: string): boolean => languageOf(path).language === "markdown"

export const hasSyntaxCheck = (path: string): boolean => languageOf(path).checker !== undefined
