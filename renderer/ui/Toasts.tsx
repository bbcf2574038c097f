import './overlays.css';
import { CircleAlert, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../shared/locales/window/index.ts';
import { dismissToast, runAction, type Toast, useToasts } from '../stores/toasts.ts';
import { Button, IconButton } from './Button.tsx';

const LONGEST_BESIDE_A_BUTTON = 70;
const PLAIN_MILLISECONDS = 5000;

const WITH_UNDO_MILLISECONDS = 10_000;
const WITH_ACTION_MILLISECONDS = 20_000;

function ToastView({ toast }: { toast: Toast }): ReactNode {
  const { id, text, error, action, isLasting } = toast;
  const [attended, setAttended] = useState(false);
  useEffect(() => {
    if (error || attended) return;
    const life = action?.isBrief
      ? WITH_UNDO_MILLISECONDS
      : action || isLasting
        ? WITH_ACTION_MILLISECONDS
        : PLAIN_MILLISECONDS;
    const timer = setTimeout(() => dismissToast(id), life);
    return () => clearTimeout(timer);
  }, [id, error, action, isLasting, attended]);

  return (
    <li
      className={['toast', error && 'error', action && text.length > LONGEST_BESIDE_A_BUTTON && 'long']
        .filter(Boolean)
        .join(' ')}
      onPointerEnter={() => setAttended(true)}
      onPointerLeave={() => setAttended(false)}
      onFocus={() => setAttended(true)}
      onBlur={() => setAttended(false)}
    >
      {error && <CircleAlert />}
      <span className="grow user-text">{text}</span>
      {action && <Button onPress={() => runAction(toast)}>{action.label}</Button>}
      <IconButton icon={X} label={t('common.dismiss')} onPress={() => dismissToast(id)} />
    </li>
  );
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className="toasts" aria-label={t('common.messages')} aria-live="polite">
      <ul className="plain-list">
        {toasts.map((toast) => (
          <ToastView key={toast.id} toast={toast} />
        ))}
      </ul>
    </section>
  );
}
