// Everything but the list. It is loaded once that is on screen.
export { CurrentDialog } from './CurrentDialog.tsx';
export { Recovery } from './features/data/Backups.tsx';
export { MainView } from './MainView.tsx';
