/**
 * The library's errors in Simplified Chinese, made from each one's code and details.
 * tests/errors.test.js fails when a code has no line here.
 */

import type { Fault, Obstacle, Refusal } from "../../engine/topics";

// biome-ignore lint/suspicious/noExplicitAny: the details differ from code to code
type Messages = Record<string, (details: Record<string, any>) => string>;

/** Details that are one of a fixed list of words. Any other such detail is left unsaid. */
const TERMS = new Map(
  Object.entries({
    move: "操作",
    set: "块组",
    keyword: "关键字",
    metric: "计步方式",
    step: "步骤",
    piece: "块",
    "puzzle or file": "谜题",
    pieces: "块",
    cells: "格子",
    buttons: "按钮",
    facelets: "色块",
    digits: "数字",
    numbers: "数字",
  }),
);
const SETS = new Map(
  Object.entries({ CORNER: "角块", EDGE: "棱块", CENTER: "中心块", TIP: "小角" }),
);

const term = (word: string, otherwise: string): string => TERMS.get(word) ?? otherwise;
/** A name from a definition stays as it is. */
const set = (name: string): string => SETS.get(name.replace(/S$/, "")) ?? (name || "块");
const guess = (nearest?: string): string => (nearest ? `；是不是想写 \`${nearest}\`？` : "");

const request: Messages = {
  download: () => "求解器下载失败。",
  crash: () => "求解器出错了。",
  internal: () => "求解器出错了，请报告这个问题。",
  json: () => "JSON 格式有误",
  unknown_command: (d) => `没有 \`${d.name}\` 这条命令`,
  unknown_field: (d) => `没有 \`${d.name}\` 这个选项`,
  bad_value: () => "这个值不可用",
  conflict: () => "这些选项不能同时使用，或不适用于这个谜题",
  file: (d) => `无法使用文件 \`${d.path}\``,
  unreadable: () => "内容无法读取",
  no_question: () => "请先填写题目",
  no_shape: () => "请先给出棋盘的形状",
  no_solution: () => "请先填写要检验的解",
  question_and_batch: () => "题目和批量输入只能给出一种",
  no_batch: () => "这条命令不接受批量输入",
  wrong_count: (d) => `给出了 ${d.found} 项，数目不对`,
  no_question_column: () => "看不出哪几列是题目",
  repeated_column: (d) => `有两列都叫 \`${d.name}\``,
  too_many_cells: (d) => `这一行有 ${d.found} 格，但表头只有 ${d.expected} 列`,
  empty_cell: () => "题目一格是空的",
  unsplittable: () => "这样的搜索不能拆分",
  no_answer: () => "没有得到答案",
};

const lights: Messages = {
  empty: () => "内容为空",
  not_a_cell: (d) => `\`${d.value}\` 不是格子；请用数字、b 和 w，或 # 和 .，空洞写作 _`,
  beyond_colors: (d) => `${d.value} 超出了 ${d.colors} 种颜色的范围（0 到 ${d.colors - 1}）`,
  grouped: (d) =>
    `\`${d.value}\` 可能是一格，也可能是多格；一行的格子请全部连写或全部分开，行间用 /`,
  ragged: (d) => `有 ${d.found} 格，但第 1 行有 ${d.expected} 格`,
  not_a_size: (d) => `\`${d.value}\` 不是尺寸；请写成 行x列，如 on:5x5`,
  too_large: (d) => `${term(d.what, "规模")}超过了上限 ${d.limit}`,
  too_large_to_draw: (d) =>
    `本页最多绘制 ${d.limit} 个格子；更大的棋盘请用 \`fewest lights solve\``,
  other_size: (d) => `尺寸是 ${d.found.join("x")}，但棋盘是 ${d.expected.join("x")}`,
  other_count: (d) => `有 ${d.found} 个${term(d.what, "数字")}，但需要 ${d.expected} 个`,
  blank_cell: () => "这一格是空的，而别的格子写了 0；请写 0，空洞则写 _",
  blank_edge: () => "边上的空行或空列可能是 0，也可能在棋盘之外；请写出 0，或把它删去",
  spaces_as_cells: () => "空格可能表示 0，也可能只是分隔；这些格子请写 0 或 .",
  several_boards: (d) => `这里有 ${d.value} 个棋盘，但只需要一个`,
  brackets: () => "方括号没有组成各行的列表，应形如 [[1,0],[0,1]]",
  no_board_below: (d) => `\`${d.value}\` 不是一行格子；如果它是名字，后面又没有棋盘`,
  lone_letters: (d) =>
    `\`${d.value}\` 可能是一个按钮，也可能每个字母一个；请把字母连写，或在按钮之间加 ;`,
  misplaced_hole: () => "棋盘在这里是格子，不是空洞",
  pressed_hole: () => "空洞不能按",
  no_such_button: () => "按了不存在的按钮",
  unknown_name: (d) => `不认识 \`${d.name}\``,
  colors_out_of_range: (d) => `${d.found} 不在 2 到 ${d.limit} 之间`,
  even_stencil: (d) => `图案的边长须为奇数才有中心，而它是 ${d.value.join("x")}`,
  not_a_cell_number: (d) => `${d.button} 号按钮（从 0 数起）中的 \`${d.word}\` 不是格子编号`,
  missing_cell: (d) => `${d.button} 号按钮用到了 ${d.cell} 号格子，但格子编号是 0 到 ${d.last}`,
  button_on_hole: (d) => `${d.button} 号按钮用到的 ${d.cell} 号格子是空洞`,
  buttons_with_stencil: () => "按钮列表代替图案，不能再选图案或首尾相接",
  needs_buttons: () => "这个游戏每题的按钮都不同，请填写按钮列表",
  flip_seed: () => "带 # 的 Flip ID 只含随机种子；请复制带冒号的那一个",
  not_a_flip_id: () => "Flip ID 的格式是 宽x高:矩阵,棋盘（十六进制）",
  not_hex: (d) => `Flip ID 中的 \`${d.value}\` 不是十六进制数字`,
};

const perm: Messages = {
  unknown: (d) => `没有名为 \`${d.name}\` 的${term(d.kind, "项目")}${guess(d.nearest)}`,
  unsupported: (d) => `不支持 \`${d.name}\``,
  expected: (d) => (d.found ? `这里不能写 \`${d.found}\`` : "内容不完整"),
  missing: () => "内容不完整",
  repeated: () => "有一项重复给出了",
  wrong_length: (d) => `应有 ${d.expected} 个${term(d.what, "")}，实际有 ${d.found} 个`,
  not_permutation: (d) => `不是置换：${d.repeated} 出现了两次，而缺少 ${d.missing}`,
  wrong_pieces: (d) => `${set(d.set)}：${d.surplus} 号出现的次数过多，而缺少 ${d.missing} 号`,
  mixed_twists: (d) => `${set(d.set)}：${d.label} 号的朝向须处处忽略，或处处不忽略`,
  no_such_piece: (d) => `${d.place} 处的颜色是 ${d.colours}，但没有这样的块`,
  ambiguous: (d) => `\`${d.word}\` 有多种读法；请在各步之间加空格`,
  circular: (d) => `操作 \`${d.name}\` 的定义用到了它自己`,
  two_readings: (d) => `\`${d.text}\` 有两种读法；请写得更明确些`,
  face_order: (d) => `各面应按 ${d.expected} 的顺序写，而这些色块的顺序是 ${d.found}`,
  past_memory: () => "这个谜题太大，内存放不下",
  empty_goal: () => "没有任何排列符合这个目标",
  other_puzzle: () => "这个局面属于另一个谜题",
  stages: () => "无法经过这些子群求解",
  too_large: (d) => `规模超过了上限 ${d.limit}`,
};

const slide: Messages = {
  empty: () => "内容为空",
  too_large: (d) => `规模超过了上限 ${d.limit}`,
  ragged: (d) => `有 ${d.found} 格，但第 1 行有 ${d.expected} 格`,
  other_size: (d) => `尺寸是 ${d.found.join("x")}，但应当是 ${d.expected.join("x")}`,
  no_shape: (d) => `看不出这 ${d.cells} 格怎样分行；是否多写或漏写了一格？各行请用 / 连接`,
  no_board_below: (d) => `\`${d.text}\` 不是棋盘`,
  not_a_size: (d) => `\`${d.text}\` 不是尺寸；请写成 行x列，如 4x4`,
  unknown_name: (d) => `不认识 \`${d.name}\``,
  not_a_tile: (d) => `\`${d.text}\` 不是数字块；请写数字，空格写作 0`,
  needs_game: () => "字母棋盘不属于数字华容道；请在“游戏”里另选一种",
  no_blank: () => "没有空格；空格写作 0",
  second_blank: () => "这是第二个空格；数字华容道只有一个",
  stray_tile: (d) => `目标里没有 ${d.tile}，而棋盘缺少 ${d.missing}`,
  extra_tile: (d) => `多了一个 ${d.tile}，而缺少 ${d.missing}`,
  not_a_cell: (d) => `\`${d.text}\` 不是格子；每个滑块用一个字母，. 表示空格，# 表示墙`,
  split_piece: (d) => `滑块 ${d.piece} 分成了两处；每个滑块请用不同的字母`,
  not_a_car: (d) => `${d.piece} 不是车；车是至少两格的直条`,
  no_goal_car: () => "需要一辆横放的 A 车，或者另填目标",
  no_goal_square: () => "华容道需要一个 2x2 的滑块，且列数为偶数；或者另填目标",
  needs_goal: () => "请填写目标：只摆出要紧滑块的棋盘",
  needs_board: () => "请填写棋盘",
  no_pieces: () => "没有摆任何滑块",
  no_such_piece: (d) => `棋盘上没有滑块 \`${d.piece}\``,
  other_shape: (d) => `滑块 ${d.piece} 的形状与棋盘上的不同`,
  other_wall: () => "目标和棋盘在这里一个有墙，一个没有",
  bad_code: (d) => `\`${d.text}\` 不是华容道编码：滑块放不进棋盘`,
  not_a_move: (d) => `\`${d.text}\` 不是一步棋；请写成 5:U 或 C:DL`,
  illegal_move: () => "有一步走不通",
};

const cards: Messages = {
  not_a_card: (d) => `第 ${d.place} 个字符 \`${d.found}\` 不是牌；可用的牌是 3456789TJQKA2wW`,
  ambiguous: (d) => `\`${d.found}\` 有歧义；10 请写 T，小王写 w，大王写 W`,
  too_many: (d) => `${d.card} 共有 ${d.count} 张，但一副牌里只有 ${d.most} 张`,
  empty: () => "手牌为空",
  three_in_duet: (d) => `${d.hand} 里有 3，而主斗地不用 3`,
  duet_size: (d) => `${d.hand} 有 ${d.hand.length} 张牌，而主斗地每人 17 张`,
  too_large: (d) => `${d.hand} 有 ${d.hand.length} 张牌，而每人至多 ${d.most} 张`,
  players: (d) => `残局须有 2 或 3 手牌，而不是 ${d.found} 手`,
  landlord: (d) => `只有 ${d.players} 位玩家，玩家 ${d.seat} 不能当地主`,
  by: (d) => `要压的牌不可能来自玩家 ${d.seat}`,
  by_without_last: (d) => `指明了玩家 ${d.seat} 刚出过牌，却没有给出那手牌`,
  unknown_name: (d) => `不认识 \`${d.found}\``,
  not_a_play: (d) => `按当前规则，${d.cards} 不是合法牌型`,
  not_of_kind: (d) => `按当前规则，${d.cards} 不是所说的牌型`,
  two_readings: (d) =>
    `${d.cards} 有两种牌型；请写成 \`${d.first}:${d.cards}\` 或 \`${d.second}:${d.cards}\``,
  pass_as_play: () => "“不出”不是要压的牌；自由出牌时请留空",
  must_lead: (d) => `轮到玩家 ${d.seat} 领出，不能不出`,
  not_held: (d) => `玩家 ${d.seat} 的手牌是 ${d.hand}，缺少 ${d.missing}`,
  does_not_beat: (d) => `${d.play} 压不过 ${d.last}`,
  two_hands: (d) => `\`${d.found}\` 可以读作 ${d.first}，也可以读作 ${d.second}；请写明是哪一种`,
  not_a_card_number: (d) => `${d.found} 不是牌的编号；编号是 3 到 14、17、20 和 30`,
  not_a_vector: () => "54 维向量只含 0 和 1：每个点数四位，1 在前，最后是两张王",
  wild_ranks: (d) => `癞子只能是 3 到 2 中的一两个点数，不能是 ${d.cards}`,
  too_large_for_wild: (d) => `${d.hand} 有 ${d.hand.length} 张牌，而有癞子时至多 ${d.most} 张`,
  wild_readings: (d) => `${d.cards} 有多种读法；请在 = 后面写明当作什么牌`,
  cannot_stand_for: (d) => `${d.cards} 不能当作 ${d.meant}`,
  no_such_seat: (d) => `没有玩家 ${d.seat}`,
  by_on_turn: (d) => `轮到玩家 ${d.turn} 出牌，要压的牌不可能来自玩家 ${d.seat}`,
  hand_size: (d) => `玩家 ${d.seat} 有 ${d.size} 张牌，但应在 1 到 ${d.most} 张之间`,
  last_not_played: (d) => `已出的牌应包括要压的牌，但缺少 ${d.missing}`,
  too_few_unseen: (d) => `应有 ${d.wanted} 张未见的牌，但只剩 ${d.unseen.length} 张`,
  unaccounted: (d) => `有 ${d.count} 张牌下落不明`,
  too_many_shown: (d) => `地主手里放不下底牌 ${d.shown}，至多还有 ${d.most} 张`,
  already_seen: (d) => `${d.missing} 都已经见过了，别人手里不可能还有`,
  too_few_left: (d) => `这位玩家只剩 ${d.left} 张牌，出不了 ${d.cards}`,
  game_over: () => "牌局已经结束",
};

/** Whatever is wrong with a cube's colours, a person wants to know where to look. */
const stickers: Messages[string] = (d) =>
  `这些颜色拼不成魔方；请检查第 ${d.stickers.map((at: number) => at + 1).join("、")} 个色块`;

const MESSAGES: Record<string, Messages> = { lights, perm, slide, cards };

export function refusal({ family, code, details = {} }: Refusal): string {
  const message = details.stickers ? stickers : (MESSAGES[family]?.[code] ?? request[code]);
  const row = details.row ?? details.line;
  const place = `${row ? `第 ${row} 行` : ""}${details.column ? `第 ${details.column} 列` : ""}`;
  return `${place && `${place}：`}${message?.(details) ?? "输入有误"}`;
}

function fault(one: Fault): string {
  if ("swap" in one) return `有两个${one.swap.sets.map(set).join("或两个")}被对调了`;
  const { set: name, by, of } = one.twist;
  return `有一个${set(name)}被${of === 2 ? "翻转了" : `扭转了 ${by}/${of} 圈`}`;
}

export function obstacle(why: Obstacle | null): string {
  if (why === null || why === "arrangement") return "任何操作序列都无法还原这个排列";
  if ("faults" in why) return why.faults.map(fault).join("，并且");
  if ("illegal" in why) return `位置 ${why.illegal.place} 上不允许放这个${set(why.illegal.set)}`;
  if ("out_of_reach" in why) {
    const { set: name, from, to } = why.out_of_reach;
    return `位置 ${from} 上的${set(name)}到不了位置 ${to}`;
  }
  return `位置 ${why.fixed_twist.place} 上的${set(why.fixed_twist.set)}朝向不对，任何操作都无法纠正`;
}
