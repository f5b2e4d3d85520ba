// The messages of baccarat_protocol.wire, as far as the pages read them.
declare namespace Wire {
  type Side = "player" | "banker";
  type Winner = Side | "tie";
  type Phase = "waiting" | "betting" | "dealing" | "result" | "paused";
  type RoadName = "bead" | "big" | "big_eye" | "small" | "cockroach";
  type Stakes = Record<string, number>;
  type Paytable = Record<string, Record<string, number>>;
  type Ask = Record<Side, ("red" | "blue" | null)[]>;
  type Roads = Record<RoadName, Cell[]> & { ask: Ask };
  type Counts = Record<Winner | "banker_pair" | "player_pair" | "natural", number>;
  type SpotOdds = Record<string, { probability: number; house_edge: number }>;

  interface Rules {
    name: string;
    decks: number;
    reshuffle: "cut_card" | "every_hand";
    tie_pays: number;
    on_tie: "push" | "lose";
    commission_percent: number;
    commission_step: number;
    banker_six_pays_half: boolean;
    banker_three_card_seven_pushes: boolean;
    min_bet: number;
    max_bet: number;
    side_bets: string[];
    side_bets_until_hand: number | null;
    scripted: boolean;
  }
  interface Cell {
    col: number;
    row: number;
    mark: Winner | "red" | "blue";
    ties?: number;
    player_pair?: boolean;
    banker_pair?: boolean;
    road?: RoadName;
  }
  interface Decision {
    side: Side;
    draws: boolean;
    reason: "natural" | "total" | "third_card";
    total: number;
    against?: number;
  }
  interface Payout {
    spot: string;
    stake: number;
    returned: number;
    commission: number;
  }
  interface Commitment {
    table: string;
    shoe: number;
    rules: Rules;
    chips: number[];
    paytable: Paytable;
    commitment: string;
    head: string;
    link: string;
  }
  interface Money {
    balance?: number;
    balance_version?: number;
    purse?: string;
  }

  interface TableEvent<Type> {
    type: Type;
    table: string;
    seq: number;
  }
  interface ShoeStarted extends TableEvent<"shoe_started">, Commitment {
    at: number;
    burn: { card: string; salt: string; leaves: string[] } | null;
  }
  interface ShoeEnded extends TableEvent<"shoe_ended"> {
    shoe: number;
    at: number;
    seed: string;
  }
  interface BettingOpen extends TableEvent<"betting_open"> {
    round: number;
    closes_at: number;
    opened_at: number;
    hand: number;
    last_hand: boolean;
    spots: string[];
  }
  interface CardDealt extends TableEvent<"card"> {
    round: number;
    side: Side;
    card: string;
    total: number;
    decision?: Decision;
  }
  interface Result extends TableEvent<"result"> {
    round: number;
    shoe: number;
    hand: number;
    at: number;
    player_cards: string[];
    banker_cards: string[];
    player_total: number;
    banker_total: number;
    winner: Winner;
    natural: boolean;
    player_pair: boolean;
    banker_pair: boolean;
    decisions: Decision[];
    proof: { position: number; salts: string[]; link: string };
    cells: (Cell & { road: RoadName })[];
    ask: Ask;
  }
  interface RoundVoid extends TableEvent<"round_void"> {
    round: number;
    at: number;
  }
  interface TableIdle extends TableEvent<"table_idle"> {
    phase: "waiting" | "paused";
  }
  type HistoryEvent = ShoeStarted | ShoeEnded | Result | RoundVoid;
  type Event =
    | HistoryEvent
    | BettingOpen
    | CardDealt
    | TableIdle
    | TableEvent<"betting_closed">
    | TableEvent<"roads_cleared">
    | TableEvent<"table_closed">;

  interface Settled extends Money {
    type: "settled";
    round: number;
    stakes: Stakes;
    returned: number;
    payouts: Payout[];
    balance: number;
    net: number;
    void?: boolean;
  }
  interface Position extends Money {
    type: "position" | "bet_ok";
    round: number;
    rev: number;
    stakes: Stakes;
  }
  interface Balance extends Money {
    type: "balance";
  }
  interface Person {
    player_id: string;
    name: string;
    bot: boolean;
  }
  interface RailPlayer extends Person {
    stakes: Stakes;
    ready: boolean;
  }
  interface Pool {
    type: "pool";
    round: number;
    totals: Stakes;
    bettors: Record<string, number>;
    players: number;
    spectators: number;
    ready: number;
    waiting_for: string[];
    rail: RailPlayer[];
    standings: (Person & { net: number })[];
  }

  interface Snapshot extends Commitment, Money {
    type: "snapshot";
    seq: number;
    phase: Phase;
    round: number;
    closes_at: number | null;
    opened_at: number | null;
    hand: number;
    last_hand: boolean;
    spots: string[];
    cards: CardDealt[];
    result: Result | null;
    roads: Roads;
    counts: Counts;
    position: number;
    seen: number[];
    pool?: Pool;
    rev?: number;
    stakes?: Stakes;
    ready?: boolean;
    net?: number;
    settlements?: Settled[];
  }
  interface Welcome extends Money {
    type: "welcome";
    player_id: string;
    name: string;
    token: string;
    balance: number;
  }
  interface Refusal {
    type: "error";
    code: string;
    message: string;
    rev?: number;
    stakes?: Stakes;
  }
  interface LobbyTable {
    table: string;
    rules: Rules;
    phase: Phase;
    closes_at: number | null;
    hand: number;
    players: number;
    spectators: number;
    counts: Counts;
    big_road: Cell[];
  }
  interface PastShoe {
    shoe: number;
    ended_at: number;
    first_round: number;
    last_round: number;
    counts: Counts;
    roads: Roads;
  }
  interface RoundRecord {
    type: "round";
    round: number;
    outcome: Result | RoundVoid | null;
    shoe_started: ShoeStarted;
    shoe_ended: ShoeEnded | null;
    link: string;
    bets: { at: number; rev: number; stakes: Stakes; balance: number; refused: string | null }[];
    settled: Settled | null;
  }
  interface Odds {
    type: "odds";
    fresh: SpotOdds;
    live: SpotOdds | null;
  }

  /** What the server sends unasked. */
  type News = Event | Snapshot | Settled | Position | Balance | Pool;

  /** The reply to each request. */
  interface Replies {
    login: Welcome;
    join: Snapshot;
    bet: Position;
    ready: { type: "ok" };
    rebuy: { type: "ok" } & Money;
    get_time: { type: "time"; now: number };
    get_lobby: { type: "lobby"; tables: LobbyTable[]; total: number };
    get_history: { type: "history"; events: HistoryEvent[]; cursor: string | null };
    get_shoes: { type: "shoes"; shoes: PastShoe[] };
    get_round: RoundRecord;
    get_odds: Odds;
  }
}
