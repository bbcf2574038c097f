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
