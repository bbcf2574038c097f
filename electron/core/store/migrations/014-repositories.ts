export const repositories = `
-- The git branches that it was on, one on each line, the latest last.
ALTER TABLE sessions ADD COLUMN branches TEXT;
ALTER TABLE sessions ADD COLUMN repository TEXT;
-- JSON: what its log says of its repository.
ALTER TABLE sessions ADD COLUMN repository_clues TEXT;
-- 1 once it is tied to a repository that was seen on disk, 0 while a better answer may come, and null until it has been looked for.
ALTER TABLE sessions ADD COLUMN repository_seen INTEGER;
CREATE INDEX sessions_to_locate ON sessions (id) WHERE cwd IS NOT NULL AND repository_seen IS NULL;
`;
