export const colors = {
  accent: '#4338ca',
  accentSoft: '#e0e7ff',
  background: '#f5f6fa',
  card: '#ffffff',
  border: '#dfe2ea',
  text: '#171a23',
  muted: '#5b6272',
  danger: '#be123c',
  dangerSoft: '#ffe4e6',
};

// On a wide screen, content stays in the middle and clear of the notch.
export const column = { width: '100%', maxWidth: 700, alignSelf: 'center' } as const;
