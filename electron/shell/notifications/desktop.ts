export interface DesktopNotification {
  title: string;
  body: string;
  onClick(): void;
  buttons: { label: string; run(): void }[];
  /** Stays on screen until it is dealt with, where the system allows. */
  lasting: boolean;
}

/** Shows a notification without taking the keyboard. Rejects if the system refuses; otherwise gives a way to withdraw it. */
export type Desktop = (notification: DesktopNotification) => Promise<() => void>;
