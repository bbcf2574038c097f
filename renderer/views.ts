// Everything but the sidebar and Today. It is loaded once those are on screen.
export { CurrentDialog } from './CurrentDialog.tsx';
export { Recovery } from './features/data/Backups.tsx';
export { LoginBar } from './features/login/LoginBar.tsx';
export { MainView } from './MainView.tsx';
