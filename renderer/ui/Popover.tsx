import './overlays.css';
import { type ReactNode, useMemo } from 'react';
import { Popover as AriaPopover, Dialog } from 'react-aria-components';
import { closeDialog } from '../stores/dialogs.ts';

/** In pixels, with a margin: one with a calendar. */
const TALLEST = 370;
const WIDEST = 304;

/** A small dialog beside the thing that it is about. A click outside or Escape closes it. */
export function Popover({
  anchor,
  label,
  children,
}: {
  anchor: Element;
  label: string;
  children: ReactNode;
}): ReactNode {
  const triggerRef = useMemo(() => ({ current: anchor }), [anchor]);
  // Beside a wide anchor, such as a whole row, it stands where the row's time is.
  const placement = anchor.clientWidth > 300 || anchor.closest('.reminder-line') ? 'bottom end' : 'bottom start';
  // With little room above and below, it would be cut short there.
  const { top, right, bottom, left } = anchor.getBoundingClientRect();
  const hasRoomBeside = Math.max(left, innerWidth - right, anchor.clientWidth) >= WIDEST;
  const isCramped = hasRoomBeside && Math.max(top, innerHeight - bottom) < TALLEST;
  return (
    <AriaPopover
      isOpen
      className="popover"
      triggerRef={triggerRef}
      placement={isCramped ? (placement === 'bottom end' ? 'start' : 'end') : placement}
      offset={isCramped && anchor.clientWidth > 300 ? -anchor.clientWidth : 4}
      onOpenChange={closeDialog}
    >
      <Dialog aria-label={label}>{children}</Dialog>
    </AriaPopover>
  );
}
