import type { ReactNode } from 'react';
import { AboutDialog } from './features/about/AboutDialog.tsx';
import { CommandDialog } from './features/about/CommandDialog.tsx';
import { CatchUpDialog } from './features/agenda/CatchUpDialog.tsx';
import { AgentDialog } from './features/agents/AgentDialog.tsx';
import { ArchiveDialog } from './features/archive/ArchiveDialog.tsx';
import { RestoreDialog } from './features/archive/RestoreDialog.tsx';
import { Palette } from './features/commands/Palette.tsx';
import { ShortcutSheet } from './features/commands/ShortcutSheet.tsx';
import { RestoreBackupDialog } from './features/data/RestoreBackupDialog.tsx';
import { OutlineDialog } from './features/find/OutlineDialog.tsx';
import { CalendarReportDialog } from './features/import/CalendarReportDialog.tsx';
import { ImportPreviewDialog } from './features/import/ImportPreviewDialog.tsx';
import { ImportReportDialog } from './features/import/ImportReportDialog.tsx';
import { ReviewDialog } from './features/import/ReviewDialog.tsx';
import { ConnectionDialog } from './features/models/ConnectionDialog.tsx';
import { ToolServerDialog } from './features/models/ToolServerDialog.tsx';
import { ContinuePicker } from './features/open-row/ContinuePicker.tsx';
import { ListPicker } from './features/open-row/ListPicker.tsx';
import { OptionsPicker } from './features/open-row/OptionsPicker.tsx';
import { DeadlinePicker, RepeatPicker, WhenPicker } from './features/open-row/TimePickers.tsx';
import { PhoneDialog } from './features/phone/PhoneDialog.tsx';
import { HistoryDialog } from './features/reminders/HistoryDialog.tsx';
import { RemindAboutDialog } from './features/reminders/RemindAboutDialog.tsx';
import { CopyForAgentDialog } from './features/sessions/CopyForAgentDialog.tsx';
import { ProjectDialog } from './features/sessions/ProjectDialog.tsx';
import { SnoozeDialog } from './features/sessions/SnoozeDialog.tsx';
import { TitleDialog } from './features/sessions/TitleDialog.tsx';
import { ZoneDialog } from './features/settings/ZoneDialog.tsx';
import { EarlierTextsDialog } from './features/sources/EarlierTextsDialog.tsx';
import { SourcesDialog } from './features/sources/SourceChoice.tsx';
import { SyncDialog } from './features/sync/SyncDialog.tsx';
import { PictureDialog } from './features/transcript/PictureDialog.tsx';
import { useDialogs } from './stores/dialogs.ts';
import { ConfirmDialog } from './ui/ConfirmDialog.tsx';

export function CurrentDialog(): ReactNode {
  const dialog = useDialogs((state) => state.dialog);
  switch (dialog?.kind) {
    case 'archive':
      return <ArchiveDialog {...dialog} />;
    case 'import-report':
      return <ImportReportDialog report={dialog.report} />;
    case 'import-preview':
      return <ImportPreviewDialog {...dialog} />;
    case 'when':
      return <WhenPicker {...dialog} />;
    case 'continue':
      return <ContinuePicker {...dialog} />;
    case 'deadline':
      return <DeadlinePicker {...dialog} />;
    case 'repeat':
      return <RepeatPicker {...dialog} />;
    case 'options':
      return <OptionsPicker {...dialog} />;
    case 'catch-up':
      return <CatchUpDialog />;
    case 'remind-about':
      return <RemindAboutDialog about={dialog.about} />;
    case 'outline':
      return <OutlineDialog sessionId={dialog.sessionId} />;
    case 'earlier-texts':
      return <EarlierTextsDialog sessionId={dialog.sessionId} />;

    case 'session-title':
      return <TitleDialog {...dialog} />;
    case 'reminder-history':
      return <HistoryDialog reminder={dialog.reminder} />;
    case 'reminder-move':
      return <ListPicker {...dialog} />;
    case 'calendar-report':
      return <CalendarReportDialog heading={dialog.heading} report={dialog.report} />;
    case 'connection':
      return <ConnectionDialog editing={dialog.editing} />;
    case 'picture':
      return <PictureDialog picture={dialog.picture} />;
    case 'sync':
      return <SyncDialog />;
    case 'phone':
      return <PhoneDialog />;
    case 'agent':
      return <AgentDialog editing={dialog.editing} />;
    case 'tool-server':
      return <ToolServerDialog />;
    case 'confirm':
      return (
        <ConfirmDialog {...dialog}>
          <p>{dialog.text}</p>
        </ConfirmDialog>
      );
    case 'restore-backup':
      return <RestoreBackupDialog plan={dialog.plan} />;
    case 'review':
      return <ReviewDialog />;
    case 'restore':
      return <RestoreDialog {...dialog} />;
    case 'snooze':
      return <SnoozeDialog session={dialog.session} />;
    case 'palette':
      return <Palette />;
    case 'shortcuts':
      return <ShortcutSheet />;
    case 'about':
      return <AboutDialog about={dialog.about} />;
    case 'command-installed':
      return <CommandDialog result={dialog.result} />;
    case 'sources':
      return <SourcesDialog />;
    case 'project':
      return <ProjectDialog sessions={dialog.sessions} />;
    case 'copy-for-agent':
      return <CopyForAgentDialog {...dialog} />;
    case 'zone':
      return <ZoneDialog />;
    default:
      return null;
  }
}
