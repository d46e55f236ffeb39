/** An unbroken stretch of a Point's events, which grows a page at a time. */
import { useState } from "react"
import type { Entry, Page, Place } from "../../../../src/points/digest/reading.ts"
import { useLoading } from "../loading.tsx"
import type { PointProps } from "./host.ts"

/** A page may end inside an event. The rest of its text then goes into the same entry. */
const joined = (earlier: ReadonlyArray<Entry>, [first, ...rest]: ReadonlyArray<Entry>): ReadonlyArray<Entry> => {
  const last = earlier.at(-1)
  if (!first) return earlier
  if (last?.event !== first.event) return [...earlier, first, ...rest]
  return [...earlier.slice(0, -1), { ...last, text: last.text + first.text }, ...rest]
}

interface Wanted {
  readonly place: Place
  /** What the page is added to. */
  readonly earlier: ReadonlyArray<Entry>
}

const startingAt = (from: number): Wanted => ({ place: { from, offset: 0 }, earlier: [] })

export const useTranscript = ({ ask, sessionId, pointId }: PointProps, firstEvent: number) => {
  const [wanted, setWanted] = useState(() => startingAt(firstEvent))
  const loading = useLoading(
    async (signal): Promise<Page & { readonly wanted: Wanted }> => {
      const { entries, next } = await ask("transcript", { sessionId, pointId, ...wanted.place }, signal)
      return { entries: joined(wanted.earlier, entries), next, wanted }
    },
    [wanted],
  )
  const { value } = loading
  return {
    loading,
    isBusy: value?.wanted !== wanted,
    startAt: (event: number): void => setWanted(startingAt(event)),
    more: (): void => {
      if (value?.next) setWanted({ place: value.next, earlier: value.entries })
    },
  }
}
