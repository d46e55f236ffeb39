/** Finds the recording that a session's work belongs to: that of the session at the top, in the folder where it works. */
import { rootOf } from "../conversation.ts"
import { lastWorkingFolder, type SessionLog, topSessionOf } from "../host/index.ts"
import type { Plugin } from "../Plugin.ts"
import { Recording, type RunInFolder } from "./Recording.ts"

export interface Recordings {
  readonly of: (session: SessionLog) => Promise<Recording>
  /** With the files of the session's working folder, under the session's own sandbox. */
  readonly runFor: (session: SessionLog) => RunInFolder
  /** Whether the session or a subagent of it is at work, in any folder. */
  readonly isAtWork: (sessionId: string) => boolean
  readonly forget: (sessionId: string) => void
}

export const makeRecordings = (plugin: Plugin): Recordings => {
  const { ctx, standDowns } = plugin
  const bySession = new Map<string, Map<string, Recording>>()
  const failingFolders = new Set<string>()
  const folderOf = (session: SessionLog): string => lastWorkingFolder(ctx, session) ?? rootOf(session)
  const recordingsOf = (sessionId: string): Array<Recording> => [...(bySession.get(sessionId)?.values() ?? [])]

  const runIn =
    (root: string, session: SessionLog, agent: string): RunInFolder =>
    (effect) =>
      plugin.runFor(session, effect, {
        caller: { agent, root, lifetime: "resident" },
        files: plugin.filesIn(root, session),
      })

  const reportFor = (folder: string) => (problem: unknown) => {
    if (problem !== undefined) {
      failingFolders.add(folder)
      standDowns.report("rewind", problem)
    } else if (failingFolders.delete(folder) && failingFolders.size === 0) standDowns.clear("rewind")
  }

  // The last turn's snapshot may still be under way when a headless run ends.
  plugin.beforeStop(() => Promise.all([...bySession.keys()].flatMap(recordingsOf).map((each) => each.close())))

  const isAtWork = (sessionId: string): boolean => recordingsOf(sessionId).some((each) => each.isAtWork)

  return {
    of: async (session) => {
      const [top, folder] = [await topSessionOf(ctx, session), folderOf(session)]
      const byFolder = bySession.get(top) ?? new Map<string, Recording>()
      bySession.set(top, byFolder)
      if (!byFolder.has(folder)) byFolder.set(folder, new Recording(runIn(folder, session, top), reportFor(folder)))
      return byFolder.get(folder)!
    },
    runFor: (session) => runIn(folderOf(session), session, session.id),
    isAtWork,
    forget: (sessionId) => {
      const lastJobs = (): Array<Promise<unknown>> => recordingsOf(sessionId).map(({ settled }) => settled)
      const jobs = lastJobs()
      void Promise.all(jobs).then(() => {
        if (!isAtWork(sessionId) && lastJobs().every((job) => jobs.includes(job))) bySession.delete(sessionId)
      })
    },
  }
}
