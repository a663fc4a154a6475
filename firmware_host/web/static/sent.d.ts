// What the pages are sent. `python -m tools.page_types` writes this file from the Structs.

export type Advice = {
  warning: string;
  causes: string[];
  nobody_came: boolean;
};

export type AllStats = {
  games: number;
  players: Stats[];
};

export type Amount = {
  count: number;
  art: string;
};

export type BrokerView = {
  address: string;
  tls: boolean;
  user: string;
  has_a_password: boolean;
  has_a_ca: boolean;
  replaces_the_configs: boolean;
  findings: Finding[];
};

export type Button = {
  words: string;
  command: string;
  option: string;
  ready: boolean;
};

export type CardOfAGame = {
  game: string;
  card: string;
};

export type CheckupView = {
  number: number;
  title: string;
  state: "done" | "running" | "stopped" | "stopping" | "unanswered";
  findings: Finding[];
  requests: string[];
  question: Question | null;
};

export type Choice = {
  words: string;
  values: Record<string, string | number | boolean>;
  art: string;
  notes: string[];
  makes: boolean;
  allowed: boolean;
};

export type CostliestMove = {
  step: number;
  whose: string;
  advice: string;
};

export type Crib = {
  title: string;
  cards: CribCard[];
  lines: string[];
};

export type CribCard = {
  card: string;
  notes: string[];
};

export type Example = {
  cards: string[];
  words: string;
};

export type Field = {
  name: string;
  kind: "number" | "pictures" | "switch" | "words";
  label: string;
  choices: Choice[];
  chosen: number;
};

export type FiguresView = {
  setting: string;
  ranges: Record<string, [number, number]>;
  now: Record<string, Record<string, number>>;
  usual: Record<string, Record<string, number>>;
};

export type Finding = {
  status: "fail" | "ok" | "untested" | "warning";
  part: string;
  where: string;
  fact: string;
  fault?: string | null;
  cause?: string | null;
  next_step?: string | null;
};

export type GameList = {
  games: ListedGame[];
};

export type GameOnOffer = {
  name: string;
  title: string;
};

export type Gauge = {
  label: string;
  count: number;
  of: number;
  cards: string[];
};

export type GivenSeat = {
  seat: number;
  token: string;
};

export type Glass = {
  pixels: string;
  contrast: number;
  words: string;
};

export type HouseRulesView = {
  name: string;
  title: string;
  settings: SettingView[];
  figures: FiguresView | null;
};

export type Installed = {
  voices: [string, string][];
  speakers: [string, string][];
};

export type Invitation = {
  address: string;
  rows: string[];
  others: OtherCode[];
  advice: Advice | null;
  wifi: WifiCode | null;
  network: string;
};

export type ListedGame = {
  began: string;
  game: string;
  number: number;
  players: Who[];
  rounds: number;
  seconds: number;
  title: string;
  winner: Who | null;
};

export type ListedNetwork = {
  name: string;
  nearby: boolean;
  known: boolean;
  may_forget: boolean;
};

export type ListedSeat = {
  seat: number;
  name: string;
  named: boolean;
  phone: boolean;
  house: boolean;
  in_touch: boolean;
  free: boolean;
  panel: boolean;
};

export type LiveView = {
  phase: "lobby" | "over" | "playing";
  game: string;
  title: string;
  variant: string;
  round: number | null;
  winner: number | null;
  revolver: "bang" | "click" | "cocked" | "out" | "rest" | null;
  punished: number | null;
  clockwise: boolean;
  middle: Middle;
  seats: Place[];
  moves: string[];
  standings: Wins[];
  announcement: string;
  family: boolean;
  crib: Crib;
  games_over: number;
  sound: boolean;
  panels: boolean;
};

export type LobbyView = {
  joined: boolean;
  games: GameOnOffer[];
  settings: SettingView[];
  shortage: string;
  cards: "dealt" | "plain" | "tagged" | null;
  has_a_reader: boolean;
};

export type MenuView = {
  id: string;
  title: string;
  picture: CardOfAGame | null;
  headline: string;
  lines: string[];
  verdict: OnlookerView | null;
  notice: string;
  options: Button[];
  main: Button | null;
  others: Button[];
  progress: [number, number] | null;
};

export type Middle = {
  headline: string;
  cards: string[];
  details: string[];
  sums: Sum[];
  bid: Amount[];
  false_cards: string[];
};

export type OnlookerView = {
  phase: "lobby" | "over" | "playing";
  game: string;
  title: string;
  variant: string;
  round: number | null;
  winner: number | null;
  revolver: "bang" | "click" | "cocked" | "out" | "rest" | null;
  punished: number | null;
  clockwise: boolean;
  middle: Middle;
  seats: Place[];
  moves: string[];
  standings: Wins[];
  announcement: string;
  family: boolean;
  crib: Crib;
};

export type OtherCode = {
  interface: string;
  address: string;
  rows: string[];
};

export type Outcome = {
  ok: boolean;
  news?: string;
  warnings?: string[];
  key?: string;
  invitation?: Invitation | null;
};

export type OwnersView = {
  run: string;
  restore: Outcome | null;
  unsaved: boolean;
  in_play: boolean;
  parts: Finding[];
  checks: Record<string, string>;
  is_being_checked: boolean;
  has_been_checked: boolean;
  voice: VoiceView;
  broker: BrokerView;
  decks: string[];
  largest_card_list: number;
  menu: MenuView | null;
  seen: string;
  seats: ListedSeat[];
  has_sockets: boolean;
  seat_counts: number[];
  language: string;
  languages: Record<string, string>;
  challenge_wait: number;
  games: HouseRulesView[];
  preferences: PreferencesView;
  invitation: Invitation;
  wifi: WifiView | null;
};

export type Panel = {
  seat: number;
  name: string;
  green: boolean;
  red: boolean;
  glass: Glass | null;
};

export type Parts = {
  panels: Panel[];
  pulse: number;
  pulses: Record<string, number>;
  tones: [number, number][];
  now: number;
};

export type PastGame = {
  began: string;
  best_bluff: string | null;
  events: Record<string, unknown>[];
  game: string;
  number: number;
  players: Who[];
  rounds: number;
  seconds: number;
  steps: OnlookerView[];
  winner: Who | null;
};

export type Place = {
  seat: number;
  name: string;
  awaited: boolean;
  out: boolean;
  gauges: Gauge[];
  cards: string[];
  away: boolean;
  lost: boolean;
};

export type PreferencesView = {
  mute: boolean;
  family: boolean;
  turn_timer: number;
};

export type Prompt = {
  words: string;
  main: Button | null;
  others: Button[];
  lesson: string;
  is_a_wait: boolean;
};

export type Question = {
  number: number;
  words: string;
  answers: [string, string][];
};

export type RestoreOutlook = {
  is_new: boolean;
  usually: string[];
  with_the_backups: string[];
};

export type Rulebook = {
  game: string;
  title: string;
  sections: Section[];
};

export type SeatList = {
  seats: ListedSeat[];
  in_play: boolean;
};

export type SeatView = {
  seat: number;
  name: string;
  step: string;
  seen: string;
  awaited: boolean;
  alone: boolean;
  mute: boolean;
  counted: number;
  table: OnlookerView;
  prompt: Prompt;
  notice: string;
  calls: string | null;
  form: WholeForm | null;
  lay: ToLay | null;
  menu: MenuView | null;
  lobby: LobbyView | null;
  secret: Secret | null;
  dice?: number[];
  hand?: string[];
};

export type Secret = {
  hint: string;
  dice: number[];
  art: string[];
};

export type Section = {
  title: string;
  paragraphs: string[];
  cards: CribCard[];
  examples: Example[];
};

export type SettingValue = {
  value: string | number | boolean;
  words: string;
  meaning: string;
  chosen: boolean;
};

export type SettingView = {
  name: string;
  title: string;
  values: SettingValue[];
};

export type Stats = {
  name: string;
  games: number;
  wins: number;
  claims: number;
  bluffs: number;
  caught: number;
  challenges: number;
  right: number;
  win_rate: number | null;
  bluff_rate: number | null;
  caught_rate: number | null;
  right_rate: number | null;
  house: "regular" | "shark" | "tipsy" | null;
};

export type Sum = {
  found: string;
  bid: number;
  holds: boolean;
  art: string;
  count: number;
  worth: Record<string, number>;
  words: string;
};

export type ToLay = {
  command: "play" | "show";
  words: string;
  cards: Record<string, number>;
  fewest: number;
  most: number;
  alone: string[];
  picked: string[];
};

export type VoiceView = {
  voice: string | null;
  speaker: string | null;
  findings: Finding[];
};

export type Who = {
  house?: "regular" | "shark" | "tipsy";
  name: string;
  seat: number;
  taken_over?: boolean;
};

export type WholeForm = {
  fields: Field[];
  main: Choice | null;
  others: Choice[];
  answers: Choice[];
};

export type WifiCode = {
  name: string;
  password: string;
  rows: string[];
};

export type WifiOrdered = {
  own: WifiCode | null;
};

export type WifiView = {
  state: "cable" | "joined" | "looking" | "moving" | "no radio" | "own";
  name: string;
  busy: boolean;
  trouble: string;
  notes: string[];
  networks: ListedNetwork[];
  stays_on_own: boolean;
  country: string;
  card: Invitation;
  on_its_own: string;
  by_name: string;
};

export type Wins = {
  name: string;
  wins: number;
};
