/** The key for a button, shown on it. */
export const KeyHint = ({ children }: { children: string }) => (
  <kbd className="key-hint" aria-hidden>
    {children}
  </kbd>
);
