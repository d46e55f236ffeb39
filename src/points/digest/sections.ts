/** Fits lists into a budget of tokens, and says how many items of each were left out. */
import { tokenCost } from "../../text/tokenCost.ts"

export interface Section {
  readonly heading: string
  /** How many items there are. */
  readonly count: number
  /** The lines that show the `taken` most useful items. */
  readonly lines: (taken: number) => ReadonlyArray<string>
  /** The most that the section may cost, even if there is room. */
  readonly maxTokens?: number
  /** Set if the section gets only what the others leave. */
  readonly isLast?: boolean
}

export const moreLine = (count: number): Array<string> => (count > 0 ? [`- (${count} more)`] : [])

/**
 * The lines of items that are in order of time. The newest is picked first, then the oldest, which usually states the
 * task, then the rest from new to old. `show` is called once for each picked item only, since a chain can be long.
 */
export const historyLines = <A>(items: ReadonlyArray<A>, show: (item: A, index: number) => string, unlisted = 0) => {
  const shown = new Map<number, string>()
  const lineAt = (index: number): string => {
    if (!shown.has(index)) shown.set(index, show(items[index]!, index))
    return shown.get(index)!
  }
  return (taken: number): Array<string> => {
    const oldest = taken > 1 ? [lineAt(0)] : []
    const recent = taken - oldest.length
    const newest = Array.from({ length: recent }, (_, index) => lineAt(items.length - recent + index))
    return [...oldest, ...moreLine(items.length + unlisted - taken), ...newest]
  }
}

const filled = (section: Section, taken: number) => {
  const text = [section.heading, ...section.lines(taken)].join("\n")
  return { section, taken, text, cost: tokenCost(`\n\n${text}`) }
}

/** The section that has cost least so far grows next, so each gets an equal share, and what one leaves goes to the others. */
export const fit = (sections: ReadonlyArray<Section>, budget: number): Array<string> => {
  const states = sections.filter(({ count }) => count > 0).map((section) => filled(section, 0))
  let left = states.reduce((sum, { cost }) => sum - cost, budget)
  const rank = ({ section, cost }: (typeof states)[number]): number => cost + (section.isLast ? budget : 0)
  for (const growing = new Set(states); growing.size > 0;) {
    const state = [...growing].reduce((best, each) => (rank(each) < rank(best) ? each : best))
    const { section, taken, cost } = state
    const grown = taken < section.count ? filled(section, taken + 1) : undefined
    if (!grown || grown.cost - cost > left || grown.cost > (section.maxTokens ?? budget)) growing.delete(state)
    else {
      left -= grown.cost - cost
      Object.assign(state, grown)
    }
  }
  return states.map(({ text }) => text)
}
