export const agentsAndPhone = `
  -- The start of the prompt that Dogear has sent to the session's agent, until the agent's own record of it has come.
  ALTER TABLE imports ADD COLUMN sent_prompt TEXT;
`;
