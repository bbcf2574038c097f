export const agentStates = `
-- JSON: what its agent or model is doing, and the tasks that the agent has scheduled.
ALTER TABLE sessions ADD COLUMN activity TEXT;

-- What that is worked out from. \`watch\` says how often it must be looked at again: 'often', 'seldom', or null for never.
CREATE TABLE agent_states (
  session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
  watch TEXT,
  known TEXT NOT NULL
) STRICT;
CREATE INDEX agent_states_watched ON agent_states (watch) WHERE watch IS NOT NULL;
`;
