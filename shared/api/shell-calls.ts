import { z } from 'zod';
import { type About, type InstalledCommand, PLACES } from '../about.ts';
import { CONNECTABLE, type ConnectingResult } from '../agent/connecting.ts';
import type { ToolServer } from '../agent/models.ts';
import type { ListedAgent } from '../agent/outside-agents.ts';
import type { ShellStatus } from '../settings.ts';
import type { SourceFolder } from '../sources.ts';
import type { BackupFile, CalendarExport, ImportReport, RestorePlan, WrittenExport } from '../transfer.ts';
import { id } from './arguments.ts';
import { exportFormat } from './backup-calls.ts';
import { takes } from './call.ts';
import { newToolServer } from './model-calls.ts';
import { newAgent } from './outside-agent-calls.ts';

/** What only the window can ask, since it needs the desktop. */
export const shellCalls = {
  /** Null when the picker is cancelled. */
  'shell.pickAndImport': takes({ folder: z.boolean() }, { page: true }).gives<ImportReport | null>(),
  'shell.pickAndFollow': takes({ archiveIdle: z.boolean() }, { page: true }).gives<SourceFolder[] | null>(),
  /** Only the preload can make this call, with the files that the user dropped. */
  'shell.importDropped': takes({ paths: z.array(z.string().min(1)).min(1) }, { page: true }).gives<ImportReport>(),
  /** For a log that the latest import found diverged. */
  'shell.keepBoth': takes({ path: z.string(), sessionId: id }, { page: true }).gives<ImportReport>(),
  /** For a session that the latest import left out, since it was deleted for good. */
  'shell.bringBack': takes({ path: z.string(), sessionId: id }, { page: true }).gives<ImportReport>(),
  'shell.pickAndExportOriginal': takes({ sessionId: id }, { page: true }).gives<WrittenExport | null>(),
  'shell.pickAndExport': takes(
    { sessionId: id, title: z.string(), format: exportFormat },
    { page: true },
  ).gives<WrittenExport | null>(),
  'shell.pickAndBackUp': takes({}, { page: true }).gives<{ path: string } | null>(),
  /** Works when the store does not open. With `checked`, it passes over those that cannot be restored. */
  'shell.latestBackup': takes({ checked: z.boolean().optional() }, { page: true }).gives<BackupFile | null>(),
  /** Checks a backup, and changes nothing. Null if the picker is cancelled. */
  'shell.planRestore': takes(
    { from: z.union([z.enum(['latest', 'picked', 'nothing']), z.strictObject({ setAside: z.string() })]) },
    { page: true },
  ).gives<RestorePlan | null>(),
  /** Carries out the latest plan, and sets the present data aside. */
  'shell.restore': takes({ bringBack: z.array(id) }, { page: true }).gives<null>(),
  'shell.reopenStore': takes({}, { page: true }).gives<null>(),
  /** A session log that is picked here is imported as one. */
  'shell.pickAndImportCalendar': takes({}, { page: true }).gives<ImportReport | null>(),
  /** For calendars and task files whose preview the user has been shown. */
  'shell.confirmImport': takes({ paths: z.array(z.string()).min(1) }, { page: true }).gives<ImportReport>(),
  'shell.pickAndExportCalendar': takes({}, { page: true }).gives<CalendarExport | null>(),
  'shell.about': takes({}, { page: true }).gives<About>(),
  'shell.openPlace': takes({ place: z.enum(PLACES) }, { page: true }).gives<null>(),
  'shell.installCommand': takes({}, { page: true }).gives<InstalledCommand>(),
  'shell.status': takes({}, { page: true }).gives<ShellStatus>(),
  'shell.testNotification': takes({}, { page: true }).gives<ShellStatus>(),
  /** True until the user has said yes or no to it. */
  'shell.offersStartAtLogin': takes({}, { page: true }).gives<boolean>(),
  'shell.setStartAtLogin': takes({ enabled: z.boolean() }, { page: true }).gives<ShellStatus>(),
  /** Null when the user, asked by the system, does not want the program run. */
  'shell.addToolServer': takes(newToolServer, { page: true }).gives<ToolServer | null>(),
  'shell.confirmToolServer': takes({ id }, { page: true }).gives<boolean>(),
  /** Null in the same way. */
  'shell.setAgent': takes(newAgent, { page: true }).gives<ListedAgent | null>(),
  /** The system shows the reminder's command, and asks. False if the user does not want it to run. */
  'shell.allowCommand': takes({ id }, { page: true }).gives<boolean>(),
  /** The system shows what would change, and asks. Null if the user does not want that. */
  'shell.connectAgent': takes(
    { kind: z.enum(CONNECTABLE), remove: z.boolean() },
    { page: true },
  ).gives<ConnectingResult | null>(),
  /** Shows a native menu, and gives the position of the choice. */
  'shell.contextMenu': takes({ labels: z.array(z.string().max(200)).max(30) }, { page: true }).gives<number | null>(),
  'shell.clearPageStorage': takes({}, { page: true }).gives<null>(),
  'shell.showCapture': takes({}, { page: true }).gives<null>(),
  'shell.hasKeyring': takes({}, { page: true }).gives<boolean>(),
  'shell.copy': takes({ text: z.string().max(1_000_000) }, { page: true }).gives<null>(),
  /** The one that the page shows at that point. */
  'shell.copyPictureAt': takes({ x: z.number(), y: z.number() }, { page: true }).gives<null>(),
  'shell.savePicture': takes({ sessionId: id, id, name: z.string() }, { page: true }).gives<{ path: string } | null>(),
  'shell.closeCapture': takes({}, { page: true }).gives<null>(),
  'shell.openLink': takes({ url: z.url({ protocol: /^(https?|mailto)$/ }).max(8192) }, { page: true }).gives<null>(),
};
