/**
 * A pin keeps a snapshot for a Point, and is named after it. A worktree has its own history, while its Points are kept
 * with the workspace's, so there the name also says where the Point is.
 */
export interface PinnedPoint {
  readonly point: string
  readonly pointsRoot: string
}

/** `root` is the folder whose history has the pin. */
export const pinName = (root: string, { point, pointsRoot }: PinnedPoint): string =>
  pointsRoot === root ? point : `${point} ${pointsRoot}`

export const pinnedPoint = (root: string, name: string): PinnedPoint => {
  const [point, ...rest] = name.split(" ")
  return { point: point!, pointsRoot: rest.join(" ") || root }
}
