/** How far Belay has been tested on each version of DSH. It is told to the user, and decides nothing. */

export interface Coverage {
  readonly isWhole: boolean
  readonly description: string
}

const IN_PART = "tested in part: its published core packages ran, with stand-ins for the agent loop and the web half"

const COVERAGE: ReadonlyArray<readonly [version: RegExp, Coverage]> = [
  [/^0\.1\.0-rc\.8$/, { isWhole: true, description: "tested whole, web pages included" }],
  [/^0\.(1\.5|2\.0)-rc\.2$/, { isWhole: false, description: IN_PART }],
  [
    /^0\.2\.[1-3](-|$)/,
    { isWhole: false, description: "not run: Belay follows its source, and is tested on stand-ins" },
  ],
]

export const coverageOf = (version: string): Coverage =>
  COVERAGE.find(([pattern]) => pattern.test(version))?.[1] ?? {
    isWhole: false,
    description: "not tested. A part of Belay that cannot work on it stands down, and is listed here",
  }
