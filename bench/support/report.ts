export const median = (values: Array<number>): number => values.toSorted((a, b) => a - b)[values.length >> 1]

export const milliseconds = (value: number | undefined): string =>
  value === undefined
    ? "none"
    : `${value < 100 ? value.toPrecision(2).replace(/^1\.0e\+2$/, "100") : Math.round(value)} ms`

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`

export const verdict = (met: boolean): string => (met ? "met" : "**missed**")

export const markdownTable = (head: Array<string>, rows: Array<Array<string>>): string =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")
