/** Which of DSH's tools may change the workspace. DSH does not say, so any that is not known to be harmless may. */

const READING = ["read", "read_image", "grep", "glob", "skill", "web_search", "web_fetch", "job_list"]
const BOOKKEEPING = ["todo_write", "get_goal", "create_goal", "update_goal", "ask_user_question", "exit_plan_mode"]
/** These wait for other agents, each of whose tools is followed in its turn. */
const DELEGATING = ["subagent", "subagent_fork", "workflow", "ralph"]
const MESSAGING = ["send_message", "list_agents", "interrupt_agent", "report"]

const HARMLESS = new Set([...READING, ...BOOKKEEPING, ...DELEGATING, ...MESSAGING])

export const mayWrite = (tool: string): boolean => !HARMLESS.has(tool)
