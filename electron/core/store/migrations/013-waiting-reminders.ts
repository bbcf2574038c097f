export const waitingReminders = `
-- Each change of a session's state asks for these, and there are seldom any.
CREATE INDEX reminders_conditional ON reminders (session_id)
  WHERE instr(definition, '"kind":"wait"') OR instr(definition, '"quietSince":');
`;
