/** The parts of the plugin that can stand down by themselves, and what the user is told then. */

export const PARTS = {
  plugin: { lost: "Belay could not start.", kept: "DSH works as it does without it." },
  anchors: {
    lost: "DSH's own read and edit stay in place.",
    kept: "They work, with no anchors or undo; the map and Points are not affected.",
  },
  map: { lost: "reading_map is not offered.", kept: "The file tools and Points are not affected." },
  cache: { lost: "readcache is not offered.", kept: "Reads are still cached." },
  fold: { lost: "Old results stay in the context.", kept: "Those already folded can still be read." },
  points: { lost: "Points are not available.", kept: "Stored Points are safe, and the file tools are not affected." },
  stash: { lost: "/point-stash cannot save here.", kept: "Stored Points can still be read, and the file tools work." },
  continuing: {
    lost: "Continue cannot open a session.",
    kept: "Points can still be stashed and read, and the file tools work.",
  },
  rewind: { lost: "A turn's changes were not recorded.", kept: "The file tools, undo and Points work." },
  rewindCommand: { lost: "/rewind is not offered.", kept: "The Turns tab and belay rewind work." },
  pages: {
    lost: "The Points tab and Settings → Belay cannot reach the plugin.",
    kept: "The file tools, the map and /point-stash work.",
  },
} as const

export type Part = keyof typeof PARTS

export interface StandDown {
  readonly part: Part
  readonly reason: string
}

export const describeStandDown = ({ part, reason }: StandDown): string =>
  `${PARTS[part].lost} ${reason} ${PARTS[part].kept}`
