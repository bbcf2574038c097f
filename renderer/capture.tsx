import './ui/tokens.css';
import './ui/base.css';
import './i18n.ts';
import { createRoot } from 'react-dom/client';
import { CaptureBox } from './features/capture/CaptureBox.tsx';

createRoot(document.getElementById('root') as HTMLElement).render(<CaptureBox />);
