const LEVELS = ["debug", "info", "warn", "error"] as const;

export type Level = (typeof LEVELS)[number];

export interface LogEvent {
  at: Date;
  level: Level;
  message: string;
}

export interface Group {
  id: string;
  template: string;
  count: number;
  lastSeen: Date;
}

export const isLevel = (text: string): text is Level => LEVELS.some((level) => level === text);
export const isAtLeast = (level: Level, minimum: Level): boolean => LEVELS.indexOf(level) >= LEVELS.indexOf(minimum);
