/**
 * DSH, whichever version it is. The rest of the plugin imports only this, and the browser half only `browser.ts`. A
 * difference between versions is found by testing for the feature, and handled in this folder.
 */
export type * from "./types.ts"

// A session's log
export { eventsOf, inheritedCountOf, lastSet, messageOf, rewriteCountOf, UnknownLog } from "./log/log.ts"
export { neutralLog } from "./log/neutralLog.ts"
export { replaceResult, resultOf, surfaceOf } from "./log/surface.ts"
export { answerIn, isCompaction } from "./log/requests.ts"
export { DIGEST, isCompactionSummary, isNotice, notice, OPENING, REWOUND, SYNTAX } from "./log/notices.ts"

// Sessions
export { findSession, logPathOf, openSession, parentOf, renameSession, storedHeaders } from "./sessions.ts"
export { makesRequest } from "./steps.ts"
export { isSubagent, subagentLogs, topSessionOf } from "./log/subagents.ts"
export { FULL_ACCESS, type Permissions, permissionsOf, setPermissions } from "./permissions.ts"

// Tools
export { adviceOrder, findTool, keepToolsCurrent, RIVALS_OF_EDIT } from "./toolRegistry.ts"
export { type CallBody, makeNestedCalls, type NestedCalls, outerCallId } from "./nestedCalls.ts"
export { mayWrite } from "./writingTools.ts"
export { incompatibility, missingFeatures } from "./compatibility.ts"

// Files
export { announceWrite, type ExtraWrites, extraWrites, listsAnchoredEdits } from "./fileSystem.ts"
export { lastWorkingFolder, setWorkingFolder, workingFolder } from "./fileSystem.ts"
export { showEditsAsChanges } from "./changedFiles.ts"

// The browser half
export { mountChannel } from "./channels.ts"
