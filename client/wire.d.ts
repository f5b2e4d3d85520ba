// Written by `make wire` from the types in baccarat_protocol.wire. Do not edit.
// biome-ignore-all format: generated
declare namespace Wire {
  type Side = "banker" | "player";
  type Winner = "banker" | "player" | "tie";
  type Phase = "betting" | "dealing" | "paused" | "result" | "waiting";
  type RoadName = "bead" | "big" | "big_eye" | "cockroach" | "small";
  type Stakes = Record<string, number>;
  type Event = CutWanted | ShoeStarted | ShoeEnded | RoadsCleared | BettingOpen | BettingClosed | CardDealt | CardCorrected | DealerAwaited | Squeeze | Result | RoundVoid | TableIdle | TableClosed | ContestStarted | ContestHand | ContestEnded;
  type HistoryEvent = ShoeStarted | Result | RoundVoid | ShoeEnded;
  type Notice = Settled | LobbyNews | PositionNotice | DealPressed | Balance | Renamed | Pool | Leaderboard | Place | Announcement | Removed | Knocked | KnockAnswered | Talk | Peeled;
  type News = Event | Notice | Snapshot | Odds;
  type Refusal = Error;
  type Paytable = Snapshot["paytable"];
  type Money = Pick<Ok, "balance" | "balance_version" | "purse">;
  type Person = Omit<Standing, "net">;
  type Commitment = Pick<Snapshot, Exclude<keyof Snapshot & keyof ShoeStarted, "type" | "cut">>;
  type Position = Money & Pick<PositionNotice | BetOk, "type" | "round" | "rev" | "stakes">;
  type SpotOdds = Odds["fresh"];
  interface AddEntrant {
    type: "add_entrant";
    table: string;
    player_id: string;
    id?: number;
  }
  interface Admit {
    type: "admit";
    table: string;
    player_id: string;
    allow?: boolean;
    id?: number;
  }
  interface Announcement {
    type: "announcement";
    table: string;
    what: string;
    title: string;
    owner: string | null;
    locked: boolean;
    player_id?: string;
    name?: string;
    amount?: number;
    dealer_id?: string;
    chat?: boolean;
    squeezes?: boolean;
  }
  interface Ask {
    banker: ("blue" | "red" | null)[];
    player: ("blue" | "red" | null)[];
  }
  interface Balance {
    type: "balance";
    balance: number;
    balance_version: number;
    purse?: string;
    reason?: string;
    amount?: number;
  }
  interface Ban {
    type: "ban";
    table: string;
    player_id: string;
    id?: number;
  }
  interface Bet {
    type: "bet";
    table: string;
    round: number;
    rev: number;
    stakes: Record<string, number>;
    id?: number;
  }
  interface BetOk {
    type: "bet_ok";
    table: string;
    round: number;
    rev: number;
    stakes: Record<string, number>;
    balance: number;
    balance_version: number;
    purse?: string;
    id?: number;
  }
  interface BetRecord {
    at: number;
    rev: number;
    stakes: Record<string, number>;
    balance: number;
    refused: string | null;
    closed_spot?: string;
  }
  interface BettingClosed {
    type: "betting_closed";
    table: string;
    seq: number;
    round: number;
  }
  interface BettingOpen {
    type: "betting_open";
    table: string;
    seq: number;
    round: number;
    closes_at: number;
    opened_at: number;
    hand: number;
    last_hand: boolean;
    spots: string[];
    hands_left?: number;
    stakes_hidden?: boolean;
  }
  interface Burn {
    card: string;
    salt: string;
    leaves: string[];
  }
  interface CardCorrected {
    type: "card_corrected";
    table: string;
    seq: number;
    round: number;
    correction: Correction;
  }
  interface CardDealt {
    type: "card";
    table: string;
    seq: number;
    round: number;
    side: "banker" | "player";
    card: string;
    total: number;
    decision?: Decision;
  }
  interface Cell {
    col: number;
    row: number;
    mark: "banker" | "blue" | "player" | "red" | "tie";
    ties?: number;
    player_pair?: boolean;
    banker_pair?: boolean;
    road?: "bead" | "big" | "big_eye" | "cockroach" | "small";
  }
  interface ChatLine {
    player_id: string;
    name: string;
    text: string;
    bot?: boolean;
  }
  interface CloseBetting {
    type: "close_betting";
    table: string;
    round: number;
    key?: string;
    id?: number;
  }
  interface ConfirmHand {
    type: "confirm_hand";
    table: string;
    round: number;
    key?: string;
    id?: number;
  }
  interface Contest {
    number: number;
    hands: number;
    chips: number;
    hidden_hands: number;
    started_at: number;
    counted_to: number;
    played: number;
    outcome?: string;
    ended_at?: number;
  }
  interface ContestEnded {
    type: "contest_ended";
    table: string;
    seq: number;
    contest: number;
    at: number;
    played: number;
    outcome: string;
  }
  interface ContestHand {
    type: "contest_hand";
    table: string;
    seq: number;
    contest: number;
    round: number;
    played: number;
  }
  interface ContestResult {
    type: "contest_result";
    table: string;
    title: string;
    contest: Contest;
    previous: number | null;
    rounds: number[];
    total: number;
    rows: EntrantRecord[];
    id?: number;
  }
  interface ContestStarted {
    type: "contest_started";
    table: string;
    seq: number;
    contest: number;
    at: number;
    after_round: number;
    hands: number;
    chips: number;
    hidden_hands: number;
  }
  interface Correction {
    at: number;
    by: string;
    index: number;
    card: string;
    withdrawn: string[];
  }
  interface Counts {
    banker: number;
    player: number;
    tie: number;
    banker_pair: number;
    player_pair: number;
    natural: number;
  }
  interface CreateTable {
    type: "create_table";
    title: string;
    settings?: Record<string, unknown>;
    key?: string;
    id?: number;
  }
  interface CreateTvCode {
    type: "create_tv_code";
    table: string;
    id?: number;
  }
  interface Cut {
    type: "cut";
    table: string;
    shoe: number;
    entropy: string;
    id?: number;
  }
  interface CutWanted {
    type: "cut_wanted";
    table: string;
    seq: number;
    shoe: number;
    player_id: string;
    name: string;
    seed_hash: string;
    closes_at: number;
    ceremony?: boolean;
  }
  interface DealPressed {
    type: "deal_pressed";
    table: string;
    round: number;
  }
  interface DealerAwaited {
    type: "dealer_awaited";
    table: string;
    seq: number;
  }
  interface Decision {
    side: "banker" | "player";
    draws: boolean;
    reason: "natural" | "third_card" | "total";
    total: number;
    against?: number;
  }
  interface DeviceLink {
    type: "device_link";
    code: string;
    expires_at: number;
    url: string;
    qr: string[];
    id?: number;
  }
  interface EndContest {
    type: "end_contest";
    table: string;
    abandon?: boolean;
    key?: string;
    id?: number;
  }
  interface EnterCard {
    type: "enter_card";
    table: string;
    round: number;
    index: number;
    card: string;
    key?: string;
    id?: number;
  }
  interface EnteredBy {
    player_id: string;
    name: string;
  }
  interface Entrant {
    player_id: string;
    name: string;
    bot: boolean;
    rank: number;
    chips: number;
  }
  interface EntrantRecord {
    player_id: string;
    name: string;
    bot: boolean;
    rank: number;
    chips: number;
    by_hand: number[];
  }
  interface Error {
    type: "error";
    code: string;
    message: string;
    rev?: number;
    stakes?: Record<string, number>;
    recoverable?: boolean;
    reason?: string;
    id?: number;
  }
  interface Fold {
    dx: number;
    dy: number;
  }
  interface GetContest {
    type: "get_contest";
    table: string;
    contest?: number;
    offset?: number;
    limit?: number;
    invite?: string;
    id?: number;
  }
  interface GetHistory {
    type: "get_history";
    table: string;
    cursor?: string;
    round?: number;
    backwards?: boolean;
    limit?: number;
    invite?: string;
    own?: boolean;
    id?: number;
  }
  interface GetInvite {
    type: "get_invite";
    table: string;
    invite?: string;
    id?: number;
  }
  interface GetLobby {
    type: "get_lobby";
    offset?: number;
    limit?: number;
    id?: number;
  }
  interface GetMyTables {
    type: "get_my_tables";
    id?: number;
  }
  interface GetOdds {
    type: "get_odds";
    table: string;
    invite?: string;
    id?: number;
  }
  interface GetResults {
    type: "get_results";
    table: string;
    round?: number;
    limit?: number;
    invite?: string;
    id?: number;
  }
  interface GetRound {
    type: "get_round";
    table: string;
    round: number;
    invite?: string;
    id?: number;
  }
  interface GetShoes {
    type: "get_shoes";
    table: string;
    before?: number;
    limit?: number;
    invite?: string;
    id?: number;
  }
  interface GetStandings {
    type: "get_standings";
    table: string;
    offset?: number;
    limit?: number;
    invite?: string;
    id?: number;
  }
  interface GetTable {
    type: "get_table";
    table: string;
    id?: number;
  }
  interface GetTableOptions {
    type: "get_table_options";
    id?: number;
  }
  interface GetTime {
    type: "get_time";
    id?: number;
  }
  interface Grant {
    type: "grant";
    table: string;
    player_id: string;
    amount: number;
    key?: string;
    id?: number;
  }
  interface Guest {
    player_id: string;
    name: string;
    bot: boolean;
    present: boolean;
    banned: boolean;
    knocking: boolean;
    chips: number | null;
    net: number;
    rebuys: number;
  }
  interface History {
    type: "history";
    table: string;
    events: (ShoeStarted | Result | RoundVoid | ShoeEnded)[];
    cursor: string | null;
    settled?: Settled[];
    title?: string;
    id?: number;
  }
  interface Invite {
    type: "invite";
    table: string;
    invite: string | null;
    id?: number;
  }
  interface Join {
    type: "join";
    table: string;
    invite?: string;
    can_cut?: boolean;
    odds?: boolean;
    can_squeeze?: boolean;
    id?: number;
  }
  interface Knock {
    type: "knock";
    table: string;
    invite?: string;
    id?: number;
  }
  interface KnockAnswered {
    type: "knock_answered";
    table: string;
    allowed: boolean;
  }
  interface Knocked {
    type: "knocked";
    table: string;
    player_id: string;
    name: string;
  }
  interface Leaderboard {
    type: "leaderboard";
    table: string;
    contest: number;
    played: number;
    entrants: number;
    leaders: Entrant[];
  }
  interface Leave {
    type: "leave";
    table: string;
    id?: number;
  }
  interface LinkDevice {
    type: "link_device";
    token: string;
    page: string;
    id?: number;
  }
  interface Lobby {
    type: "lobby";
    tables: LobbyTable[];
    total: number;
    player_tables?: boolean;
    id?: number;
  }
  interface LobbyNews {
    type: "lobby_news";
    tables: LobbyTile[];
    rules?: Rules[];
    order?: string[];
    player_tables?: boolean;
  }
  interface LobbyTable {
    table: string;
    rules: Rules;
    phase: "betting" | "dealing" | "paused" | "result" | "waiting";
    closes_at: number | null;
    hand: number;
    players: number;
    spectators: number;
    counts: Counts;
    big_road: Cell[];
    title: string | null;
    good: string[];
    squeezes: boolean;
  }
  interface LobbyTile {
    table: string;
    title?: string;
    rules?: number;
    phase?: string;
    hand?: number;
    players?: number;
    spectators?: number;
    wins?: number[];
    road?: string[];
    streak?: string;
    good?: string[];
    squeezes?: boolean;
  }
  interface Login {
    type: "login";
    name?: string;
    token?: string;
    bot?: boolean;
    player_id?: string;
    code?: string;
    id?: number;
  }
  interface MyTable {
    table: string;
    title: string;
    owned: boolean;
    closed: boolean;
    players: number;
    at: number;
  }
  interface MyTables {
    type: "my_tables";
    tables: MyTable[];
    id?: number;
  }
  interface NewGame {
    type: "new_game";
    table: string;
    key?: string;
    id?: number;
  }
  interface NewShoe {
    type: "new_shoe";
    table: string;
    burn?: string;
    key?: string;
    id?: number;
  }
  interface Odds {
    type: "odds";
    table: string;
    shoe: number;
    position: number;
    fresh: Record<string, OddsOfSpot>;
    live: Record<string, OddsOfSpot> | null;
    id?: number;
  }
  interface OddsOfSpot {
    probability: number;
    house_edge: number;
  }
  interface Ok {
    type: "ok";
    balance?: number;
    balance_version?: number;
    purse?: string;
    id?: number;
  }
  interface OpenBetting {
    type: "open_betting";
    table: string;
    key?: string;
    id?: number;
  }
  interface OpenTv {
    type: "open_tv";
    code: string;
    id?: number;
  }
  interface PastShoe {
    shoe: number;
    ended_at: number;
    first_round: number;
    last_round: number;
    counts: Counts;
    roads: Roads;
    shoe_ordinal?: number;
  }
  interface Payout {
    spot: string;
    stake: number;
    returned: number;
    commission: number;
  }
  interface Peel {
    type: "peel";
    table: string;
    round: number;
    side: "banker" | "player";
    slot: number;
    fold: Fold;
    id?: number;
  }
  interface Peeled {
    type: "peeled";
    table: string;
    round: number;
    side: "banker" | "player";
    slot: number;
    fold: Fold;
  }
  interface Place {
    type: "place";
    table: string;
    contest: number;
    played: number;
    rank: number;
    chips: number;
    shared_with: number;
    behind: number | null;
    ahead: number | null;
    out: boolean;
  }
  interface PlayedHand {
    at: number;
    settled: Settled;
  }
  interface Pool {
    type: "pool";
    table: string;
    round: number;
    totals: Record<string, number>;
    bettors: Record<string, number>;
    players: number;
    spectators: number;
    ready: number;
    waiting_for: string[];
    rail: RailPlayer[];
    standings: Standing[];
    waiting_for_ids?: string[];
    hidden?: boolean;
  }
  interface PositionNotice {
    type: "position";
    table: string;
    round: number;
    rev: number;
    stakes: Record<string, number>;
    balance: number;
    balance_version: number;
    purse?: string;
  }
  interface Proof {
    position: number;
    salts: string[];
    link: string;
  }
  interface RailPlayer {
    player_id: string;
    name: string;
    bot: boolean;
    stakes: Record<string, number>;
    ready: boolean;
  }
  interface React {
    type: "react";
    table: string;
    emote: "cheer" | "clap" | "cry" | "fire" | "laugh" | "luck" | "monkey" | "wow";
    id?: number;
  }
  interface Reaction {
    player_id: string;
    name: string;
    emote: string;
  }
  interface Ready {
    type: "ready";
    table: string;
    round: number;
    id?: number;
  }
  interface Rebuy {
    type: "rebuy";
    table?: string;
    id?: number;
  }
  interface Removed {
    type: "removed";
    table: string;
    reason: string;
  }
  interface Rename {
    type: "rename";
    name: string;
    id?: number;
  }
  interface Renamed {
    type: "renamed";
    name: string;
  }
  interface Result {
    type: "result";
    table: string;
    seq: number;
    round: number;
    shoe: number;
    hand: number;
    at: number;
    player_cards: string[];
    banker_cards: string[];
    player_total: number;
    banker_total: number;
    winner: "banker" | "player" | "tie";
    natural: boolean;
    player_pair: boolean;
    banker_pair: boolean;
    decisions: Decision[];
    proof: Proof;
    cells: Cell[];
    ask: Ask;
    good?: string[];
    entered_by?: EnteredBy;
    corrections?: Correction[];
  }
  interface Results {
    type: "results";
    table: string;
    net: number;
    hands: number | null;
    best_win: number | null;
    played: PlayedHand[];
    next_round: number | null;
    archived: boolean;
    id?: number;
  }
  interface Roads {
    bead: Cell[];
    big: Cell[];
    big_eye: Cell[];
    small: Cell[];
    cockroach: Cell[];
    ask: Ask;
    good: string[];
  }
  interface RoadsCleared {
    type: "roads_cleared";
    table: string;
    seq: number;
  }
  interface RoundRecord {
    type: "round";
    table: string;
    round: number;
    outcome: Result | RoundVoid | null;
    shoe_started: ShoeStarted;
    shoe_ended: ShoeEnded | null;
    link: string;
    bets: BetRecord[];
    settled: Settled | null;
    title?: string;
    id?: number;
  }
  interface RoundVoid {
    type: "round_void";
    table: string;
    seq: number;
    round: number;
    shoe: number;
    at: number;
    reason?: string;
    entered_by?: EnteredBy;
    cards?: string[];
    corrections?: Correction[];
  }
  interface RuleSetOption {
    rules: Rules;
    odds: Record<string, OddsOfSpot>;
  }
  interface Rules {
    name: string;
    decks: number;
    reshuffle: "cut_card" | "every_hand";
    tie_pays: number;
    on_tie: "lose" | "push";
    commission_percent: number;
    commission_step: number;
    banker_six_pays_half: boolean;
    banker_three_card_seven_pushes: boolean;
    min_bet: number;
    max_bet: number;
    side_bets: ("banker_bonus" | "banker_pair" | "dragon_seven" | "either_pair" | "lucky_six" | "panda_eight" | "perfect_pair" | "player_bonus" | "player_pair")[];
    side_bets_until_hand: number | null;
    scripted: boolean;
    dealer: string;
  }
  interface Say {
    type: "say";
    table: string;
    text: string;
    id?: number;
  }
  interface Settled {
    type: "settled";
    table: string;
    round: number;
    stakes: Record<string, number>;
    returned: number;
    payouts: Payout[];
    balance: number;
    balance_version: number;
    net: number;
    void?: boolean;
    purse?: string;
  }
  interface ShoeCut {
    player_id: string;
    name: string;
    entropy: string;
    seed_hash: string;
  }
  interface ShoeEnded {
    type: "shoe_ended";
    table: string;
    seq: number;
    shoe: number;
    at: number;
    seed: string;
    hands: number;
    reason: "ended_by_host" | "finished" | "new_epoch" | "rules_changed" | "table_closed";
    house_seed?: string;
    for_cut?: boolean;
  }
  interface ShoeStarted {
    type: "shoe_started";
    table: string;
    seq: number;
    shoe: number;
    at: number;
    rules: Rules;
    chips: number[];
    paytable: Record<string, Record<string, number>>;
    commitment: string;
    head: string;
    burn: Burn | null;
    link: string;
    shoe_ordinal?: number;
    wallet?: string;
    cut?: ShoeCut | null;
  }
  interface Shoes {
    type: "shoes";
    table: string;
    shoes: PastShoe[];
    id?: number;
  }
  interface Snapshot {
    type: "snapshot";
    id?: number;
    table: string;
    seq: number;
    phase: "betting" | "dealing" | "paused" | "result" | "waiting";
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
    shoe: number;
    rules: Rules;
    chips: number[];
    paytable: Record<string, Record<string, number>>;
    commitment: string;
    head: string;
    link: string;
    position: number;
    seen: number[];
    shoe_ordinal?: number;
    wallet?: string;
    cut?: ShoeCut;
    cut_wanted?: CutWanted;
    corrections?: Correction[];
    squeeze?: Squeeze;
    chat?: boolean;
    squeezes?: boolean;
    contest?: Contest;
    leaderboard?: Leaderboard;
    title?: string;
    owner?: string;
    dealer_id?: string;
    locked?: boolean;
    now?: number;
    pool?: Pool;
    rev?: number;
    stakes?: Record<string, number>;
    ready?: boolean;
    balance?: number;
    balance_version?: number;
    purse?: string;
    net?: number;
    settlements?: Settled[];
    place?: Place;
  }
  interface Squeeze {
    type: "squeeze";
    table: string;
    seq: number;
    round: number;
    player_cards: (string | null)[];
    banker_cards: (string | null)[];
    player_total: number | null;
    banker_total: number | null;
    turn: SqueezeTurn | null;
  }
  interface SqueezeTurn {
    side: "banker" | "player";
    slot: number;
    card: string;
    player_id: string;
    name: string;
    closes_at: number;
  }
  interface Standing {
    player_id: string;
    name: string;
    bot: boolean;
    net: number;
  }
  interface Standings {
    type: "standings";
    table: string;
    total: number;
    rows: StandingsRow[];
    id?: number;
  }
  interface StandingsRow {
    player_id: string;
    name: string;
    bot: boolean;
    rank: number;
    net: number;
    chips?: number;
  }
  interface StartContest {
    type: "start_contest";
    table: string;
    hands: number;
    chips: number;
    hidden_hands?: number;
    key?: string;
    id?: number;
  }
  interface TableChoices {
    rules: string;
    min_bet: number;
    max_bet: number;
    starting_balance: number;
    betting_seconds: number;
    card_seconds: number;
    result_seconds: number;
    dealer: string;
    abandon_seconds: number;
    squeeze: boolean;
    chat: boolean;
  }
  interface TableClosed {
    type: "table_closed";
    table: string;
    seq: number;
  }
  interface TableCreated {
    type: "table_created";
    table: string;
    invite: string;
    id?: number;
  }
  interface TableDetails {
    type: "table_details";
    table: string;
    title: string;
    owner: string | null;
    invite: string | null;
    settings: TableChoices;
    locked: boolean;
    paused: boolean;
    closed: boolean;
    bots: number;
    total: number;
    people: Guest[];
    contest_ordered?: boolean;
    id?: number;
  }
  interface TableIdle {
    type: "table_idle";
    table: string;
    seq: number;
    phase: "paused" | "waiting";
  }
  interface TableOptions {
    type: "table_options";
    settings: TableChoices;
    rule_sets: RuleSetOption[];
    id?: number;
  }
  interface Talk {
    type: "talk";
    table: string;
    reactions?: Reaction[];
    crowd?: Record<string, number>;
    lines?: ChatLine[];
  }
  interface Time {
    type: "time";
    now: number;
    store_down?: boolean;
    id?: number;
  }
  interface TurnCard {
    type: "turn_card";
    table: string;
    round: number;
    side: "banker" | "player";
    slot: number;
    id?: number;
  }
  interface TvCode {
    type: "tv_code";
    code: string;
    expires_at: number;
    id?: number;
  }
  interface TvPass {
    type: "tv_pass";
    table: string;
    invite: string;
    id?: number;
  }
  interface UpdateTable {
    type: "update_table";
    table: string;
    title?: string;
    settings?: Record<string, unknown>;
    locked?: boolean;
    paused?: boolean;
    closed?: boolean;
    bots?: number;
    owner?: string;
    new_invite?: boolean;
    drop_tvs?: boolean;
    key?: string;
    dealer_id?: string;
    id?: number;
  }
  interface VoidHand {
    type: "void_hand";
    table: string;
    round: number;
    key?: string;
    id?: number;
  }
  interface WatchLobby {
    type: "watch_lobby";
    on?: boolean;
    id?: number;
  }
  interface Welcome {
    type: "welcome";
    player_id: string;
    name: string;
    token: string;
    balance: number;
    balance_version: number;
    id?: number;
  }
  interface Replies {
    login: Welcome;
    rename: Ok;
    link_device: DeviceLink;
    join: Snapshot;
    leave: Ok;
    bet: BetOk;
    ready: Ok;
    cut: Ok;
    turn_card: Ok;
    peel: Ok;
    react: Ok;
    say: Ok;
    rebuy: Ok;
    get_time: Time;
    get_lobby: Lobby;
    watch_lobby: Ok;
    get_history: History;
    get_shoes: Shoes;
    get_round: RoundRecord;
    get_odds: Odds;
    get_results: Results;
    get_standings: Standings;
    get_table_options: TableOptions;
    create_table: TableCreated;
    update_table: Ok;
    start_contest: Ok;
    end_contest: Ok;
    add_entrant: Ok;
    get_contest: ContestResult;
    grant: Ok;
    ban: Ok;
    knock: Ok;
    admit: Ok;
    new_game: Ok;
    open_betting: Ok;
    close_betting: Ok;
    enter_card: Ok;
    confirm_hand: Ok;
    void_hand: Ok;
    new_shoe: Ok;
    get_table: TableDetails;
    get_my_tables: MyTables;
    create_tv_code: TvCode;
    open_tv: TvPass;
    get_invite: Invite;
  }
}
