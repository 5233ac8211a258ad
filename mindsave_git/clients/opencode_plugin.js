// Written by `git mindsave init`. It passes OpenCode's events to `git-mindsave hook opencode`.
import { execFile } from "node:child_process";

// `commands` are alternatives: the first one that runs is used.
const { commands, level, sessionVariable, timeoutMilliseconds } = SETTINGS_JSON;
// OpenCode loads the user's and the project's copy of this file into one process. The project's handles the events.
const activeLevelsByDirectory = (globalThis[Symbol.for("git-mindsave.levels")] ??= new Map());

function runCommand([program, ...args], payload) {
  return new Promise((resolve, reject) => {
    const options = { cwd: payload.cwd, timeout: timeoutMilliseconds, killSignal: "SIGKILL", windowsHide: true };
    const child = execFile(program, args, options, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    // A program that exits without reading its input causes EPIPE.
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(payload));
  });
}

// Return the response, which can have `context`, `denial` and `warning`. Never throw.
async function runHook(payload) {
  for (const command of commands) {
    try {
      return { ...JSON.parse((await runCommand(command, payload)) || "{}") };
    } catch (error) {
      if (error.killed) break;
    }
  }
  return { warning: "git mindsave: the guard is off: git-mindsave failed or is missing. Run: git mindsave doctor" };
}

export const MindsavePlugin = async ({ client, directory }) => {
  if (level === "project" || !activeLevelsByDirectory.has(directory)) activeLevelsByDirectory.set(directory, level);
  const sessionsById = new Map();
  const shownWarnings = new Set();

  // `rootId` is the session of the user. A session whose parent is unknown counts as a subagent's.
  async function loadSession(id) {
    const session = { rootId: id, subagentId: id, contextsByCallId: new Map() };
    const result = await client.session.get({ path: { id } }).catch(() => undefined);
    if (result?.data?.parentID) session.rootId = (await getSession(result.data.parentID)).rootId;
    else if (result?.data) session.subagentId = "";
    return session;
  }

  function getSession(id) {
    if (!sessionsById.has(id)) sessionsById.set(id, loadSession(id));
    return sessionsById.get(id);
  }

  async function sendEvent(session, name, fields) {
    const identity = { hook_event_name: name, session_id: session.rootId, agent_id: session.subagentId };
    const response = await runHook({ ...identity, cwd: directory, ...fields });
    if (response.warning && !shownWarnings.has(response.warning)) {
      shownWarnings.add(response.warning);
      client.tui.showToast({ body: { message: response.warning, variant: "warning" } }).catch(() => {});
    }
    return response;
  }

  function getRestore(session) {
    const source = session.wasCompacted ? "compact" : "startup";
    session.restore ??= sendEvent(session, session.subagentId ? "SubagentStart" : "SessionStart", { source });
    return session.restore;
  }

  // Return a handler that throws only for the `denial` that `handleEvent` returns.
  function createHandler(handleEvent) {
    return async (input, output) => {
      let response;
      try {
        if (activeLevelsByDirectory.get(directory) !== level || !input.sessionID) return;
        response = await handleEvent(await getSession(input.sessionID), input, output);
      } catch {
        return;
      }
      if (response?.denial) throw new Error(response.denial);
    };
  }

  const handleBusEvent = createHandler((session, { type }) => {
    if (type === "session.idle" && !session.subagentId) {
      session.pendingStop = sendEvent(session, "Stop", { last_assistant_message: session.reply });
    }
    // After a compaction, the last text is the summary.
    session.reply = "";
  });

  return {
    "experimental.chat.system.transform": createHandler(async (session, _, { system }) => {
      const { context } = await getRestore(session);
      if (context) system.push(context);
    }),
    "command.execute.before": createHandler((session, input) => {
      // The next message is the command's template, which the user did not type.
      session.slashCommand = `/${input.command} ${input.arguments}`;
    }),
    "chat.message": createHandler(async (session, _, { parts }) => {
      const prompt = session.slashCommand;
      session.slashCommand = undefined;
      if (session.subagentId) return;
      await session.pendingStop;
      await getRestore(session);
      const { context } = await sendEvent(session, "UserPromptSubmit", prompt ? { prompt } : { parts });
      if (!context) return;
      // OpenCode orders the parts of a message by id.
      const { id, sessionID, messageID } = parts.at(-1);
      parts.push({ id: `${id}m`, sessionID, messageID, type: "text", text: context, synthetic: true });
    }),
    "tool.execute.before": createHandler(async (session, { tool, callID }, { args }) => {
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args };
      const response = await sendEvent(session, "PreToolUse", call);
      if (!response.denial) session.contextsByCallId.set(callID, response.context);
      return response;
    }),
    "shell.env": createHandler((session, { callID }, { env }) => {
      // A command that the user runs with `!` has no `tool.execute.before` event.
      if (session.contextsByCallId.has(callID)) env[sessionVariable] = session.rootId;
    }),
    "tool.execute.after": createHandler(async (session, { tool, callID, args }, result) => {
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args };
      const outcome = { tool_output: result.output, exit_code: result.metadata?.exit, is_error: result.isError };
      const { context } = await sendEvent(session, "PostToolUse", { ...call, ...outcome });
      const text = [session.contextsByCallId.get(callID), context].filter(Boolean).join("\n\n");
      session.contextsByCallId.delete(callID);
      if (!text) return;
      // Only the result of an MCP tool has `content`.
      if (result.content) result.content.push({ type: "text", text });
      else result.output += `\n\n${text}`;
    }),
    "experimental.text.complete": createHandler((session, _, { text }) => {
      session.reply = text;
    }),
    "experimental.session.compacting": createHandler(async (session) => {
      if (session.subagentId) return;
      await sendEvent(session, "PreCompact");
      session.wasCompacted = true;
      session.restore = undefined;
    }),
    event: async ({ event: { type, properties } }) => {
      if (type !== "session.idle" && type !== "session.compacted") return;
      await handleBusEvent({ type, sessionID: properties?.sessionID });
    },
    dispose: async () => {
      const endSession = createHandler(async (session) => {
        await session.pendingStop;
        if (session.restore && !session.subagentId) await sendEvent(session, "SessionEnd");
      });
      await Promise.all([...sessionsById.keys()].map((sessionID) => endSession({ sessionID })));
      if (activeLevelsByDirectory.get(directory) === level) activeLevelsByDirectory.delete(directory);
    },
  };
};
