/** The ways in which a log can be unfit to stash. Each names its event, and `skipFaults` skips all but `EmptyPoint`. */
import * as Schema from "effect/Schema"
import type { Gap } from "../../ports/Point.ts"

const seq = Schema.Finite

/** The next step after any `LogFault`. Each host spells the option in its own way. */
export const skipFaultsHint = (option: string): string =>
  `Nothing was stashed. To stash what there is and record the gap, use ${option}.`

export class MalformedEvent extends Schema.TaggedError<MalformedEvent>()("MalformedEvent", {
  seq,
  detail: Schema.String,
}) {
  readonly code = "E_MALFORMED_EVENT"
  override get message(): string {
    return `Event ${this.seq} is malformed: ${this.detail}.`
  }
}

export class NonContiguousEvents extends Schema.TaggedError<NonContiguousEvents>()("NonContiguousEvents", {
  seq,
  expected: seq,
}) {
  readonly code = "E_NON_CONTIGUOUS"
  override get message(): string {
    return `Event ${this.seq} stands where event ${this.expected} should.`
  }
}

export class CursorLost extends Schema.TaggedError<CursorLost>()("CursorLost", { seq, point: Schema.String }) {
  readonly code = "E_CURSOR_LOST"
  override get message(): string {
    return `The log no longer holds event ${this.seq}, the last of Point ${this.point}: a stash takes the whole log, and a conversation that started over needs a new session.`
  }
}

export class OpenTurn extends Schema.TaggedError<OpenTurn>()("OpenTurn", { seq }) {
  readonly code = "E_OPEN_TURN"
  override get message(): string {
    return `The turn that began at event ${this.seq} has not ended.`
  }
}

export class IncompleteBlock extends Schema.TaggedError<IncompleteBlock>()("IncompleteBlock", {
  seq,
  block: Schema.Int,
}) {
  readonly code = "E_INCOMPLETE_BLOCK"
  override get message(): string {
    return `Block ${this.block + 1} of the assistant's event ${this.seq} is incomplete.`
  }
}

export class DuplicateToolIdentity extends Schema.TaggedError<DuplicateToolIdentity>()("DuplicateToolIdentity", {
  seq,
  callId: Schema.String,
}) {
  readonly code = "E_DUPLICATE_TOOL_ID"
  override get message(): string {
    return `Event ${this.seq} is a second result for the call ${JSON.stringify(this.callId)}.`
  }
}

export class MissingToolIdentity extends Schema.TaggedError<MissingToolIdentity>()("MissingToolIdentity", {
  seq,
  callId: Schema.optional(Schema.String),
}) {
  readonly code = "E_MISSING_TOOL_ID"
  override get message(): string {
    return this.callId === undefined
      ? `Event ${this.seq} has a tool call or result with no call id.`
      : `Event ${this.seq} answers the call ${JSON.stringify(this.callId)}, which the last assistant event did not make.`
  }
}

export class DanglingCall extends Schema.TaggedError<DanglingCall>()("DanglingCall", {
  seq,
  callId: Schema.String,
  tool: Schema.String,
}) {
  readonly code = "E_DANGLING_CALL"
  override get message(): string {
    return `The call ${JSON.stringify(this.callId)} to ${this.tool} in event ${this.seq} has no result.`
  }
}

export class EmptyPoint extends Schema.TaggedError<EmptyPoint>()("EmptyPoint", { seq }) {
  readonly code = "E_EMPTY_POINT"
  override get message(): string {
    return `Nothing to stash: there is no message from event ${this.seq} on. Carry on, then stash again.`
  }
}

const LOG_FAULTS = [
  MalformedEvent,
  NonContiguousEvents,
  CursorLost,
  OpenTurn,
  IncompleteBlock,
  DuplicateToolIdentity,
  MissingToolIdentity,
  DanglingCall,
]

export type LogFault = InstanceType<(typeof LOG_FAULTS)[number]>

export const isLogFault = (error: unknown): error is LogFault => LOG_FAULTS.some((Fault) => error instanceof Fault)

export const toGap = ({ seq, code, message }: LogFault): Gap => ({ seq, code, problem: message })
