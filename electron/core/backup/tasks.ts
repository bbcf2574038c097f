export const writeBackupTask = {
  name: 'writeBackup',
  load: async () => (await import('./backup-files.ts')).writeBackup,
};

export const examineTask = {
  name: 'examine',
  load: async () => (await import('./doctor.ts')).examine,
};

export const exportSessionTask = {
  name: 'exportSession',
  load: async () => (await import('./export/export-session.ts')).exportSession,
};

export const eraseDeletedCopiesTask = {
  name: 'eraseDeletedCopies',
  load: async () => (await import('./deleted-copies.ts')).eraseDeletedCopies,
};

export const makeDailyTask = {
  name: 'makeDaily',
  priority: 'lowest' as const,
  load: async () => (await import('./daily.ts')).makeDaily,
};

export const eraseMessageCopiesTask = {
  name: 'eraseMessageCopies',
  load: async () => (await import('./erased-copies.ts')).eraseMessageCopies,
};
