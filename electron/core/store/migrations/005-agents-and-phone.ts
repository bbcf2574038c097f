export const agentsAndPhone = `
  -- The start of the prompt that Dogear has sent to the session's agent, until the agent's own record of it has come.
  ALTER TABLE imports ADD COLUMN sent_prompt TEXT;

  -- What has been handed to the phone's server. It holds no text, and outlives its reminder, so that it can be withdrawn.
  CREATE TABLE phone_messages (
    link TEXT NOT NULL,
    key TEXT NOT NULL,
    sequence_id TEXT NOT NULL,
    -- Null for an approval, and for a message that was only found on the server.
    reminder_id TEXT,
    session_id TEXT,
    occurrence INTEGER,
    rings_at INTEGER NOT NULL,
    -- 'unsure' from before a request until its outcome is known, 'held' by the server, 'rung', or 'cleared' since.
    state TEXT NOT NULL,
    tried_at INTEGER NOT NULL,
    -- The server's id for it, and a hash of what that message says.
    message_id TEXT,
    content TEXT,
    -- A bit for each of its buttons whose press has been taken.
    presses INTEGER NOT NULL,
    PRIMARY KEY (link, key)
  ) STRICT, WITHOUT ROWID;
`;
