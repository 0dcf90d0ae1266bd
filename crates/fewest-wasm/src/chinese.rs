//! The library's messages in Simplified Chinese. A rare one keeps its English after a lead-in.

use std::fmt::Display;

use fewest::lights::Cause;
use fewest::perm::{Fault, Obstacle};
use fewest::{cards, lights, perm};

pub(crate) fn untranslated(message: impl Display) -> String {
    format!("输入有误：{message}")
}

/// The words that the library puts into its messages. Names from a definition stay as they are.
fn term(english: &str) -> &str {
    match english {
        "move" | "moves" => "操作",
        "set" => "块组",
        "keyword" => "关键字",
        "metric" => "计步方式",
        "puzzle or file" => "谜题",
        "pieces" => "块",
        "cells" => "格子",
        "buttons" => "按钮",
        "facelets" | "stickers" => "色块",
        "CORNER" | "CORNERS" => "角块",
        "EDGE" | "EDGES" => "棱块",
        "CENTER" | "CENTERS" => "中心块",
        "" => "块",
        other => other,
    }
}

pub(crate) fn lights(error: &lights::Error) -> String {
    let cause = match &error.cause {
        Cause::Empty => "内容为空".to_owned(),
        Cause::NotACell(text) => {
            format!("`{text}` 不是格子；请用数字、b 和 w，或 # 和 .，空洞写作 _")
        }
        Cause::BeyondColors { value, colors } => {
            format!("{value} 超出了 {colors} 种颜色的范围（0 到 {}）", colors - 1)
        }
        Cause::Grouped(text) => {
            format!("`{text}` 可能是一格，也可能是多格；一行的格子请全部连写或全部分开，行间用 /")
        }
        Cause::Ragged { found, expected } => format!("有 {found} 格，但第 1 行有 {expected} 格"),
        Cause::NotASize(text) => format!("`{text}` 不是尺寸；请写成 行x列，如 on:5x5"),
        Cause::TooLarge { what, limit } => format!("超过了上限 {limit}（{}）", term(what)),
        Cause::OtherSize { found, expected } => {
            format!("尺寸是 {}x{}，但棋盘是 {}x{}", found.0, found.1, expected.0, expected.1)
        }
        Cause::OtherCount { what, found, expected } => {
            format!("有 {found} 个{}，但需要 {expected} 个", term(what))
        }
        Cause::MisplacedHole => "棋盘在这里是格子，不是空洞".to_owned(),
        Cause::NoSuchButton(button) => format!("没有 {button} 号按钮"),
        Cause::UnknownName { name, known } => format!("不认识 `{name}`；可选：{known}"),
        Cause::ColorsOutOfRange { found, limit } => format!("{found} 不在 2 到 {limit} 之间"),
        Cause::EvenStencil(rows, columns) => {
            format!("图案的边长须为奇数才有中心，而它是 {rows}x{columns}")
        }
        Cause::NotACellNumber { button, word } => {
            format!("{button} 号按钮（从 0 数起）中的 `{word}` 不是格子编号")
        }
        Cause::MissingCell { button, cell, last } => {
            format!("{button} 号按钮用到了 {cell} 号格子，但格子编号是 0 到 {last}")
        }
        Cause::ButtonOnHole { button, cell } => {
            format!("{button} 号按钮用到的 {cell} 号格子是空洞")
        }
        Cause::NeedsButtons => "这个游戏每题的按钮都不同，请填写按钮列表".to_owned(),
        Cause::FlipSeed => "带 # 的 Flip ID 只含随机种子；请复制带冒号的那一个".to_owned(),
        Cause::NotAFlipId => "Flip ID 的格式是 宽x高:矩阵,棋盘（十六进制）".to_owned(),
        Cause::NotHex(digit) => format!("Flip ID 中的 `{digit}` 不是十六进制数字"),
        other => untranslated(other),
    };
    match (error.row, error.column) {
        (Some(row), Some(column)) => format!("第 {row} 行第 {column} 列：{cause}"),
        (Some(row), None) => format!("第 {row} 行：{cause}"),
        _ => cause,
    }
}

pub(crate) fn perm(error: &perm::Error) -> String {
    use perm::Error::*;
    match error {
        AtLine { line, cause } => format!("第 {line} 行：{}", perm(cause)),
        InPart { part, cause } => format!("{}：{}", term(part), perm(cause)),
        Json { reason } => format!("JSON 有误：{reason}"),
        Unknown { kind, name, nearest } => {
            let guess = nearest.as_ref().map(|name| format!("；是不是想写 `{name}`？"));
            format!("没有名为 `{name}` 的{}{}", term(kind), guess.unwrap_or_default())
        }
        Expected { expected, found } => format!("不应是 `{found}`（应为：{expected}）"),
        Missing { what } => format!("缺少内容：{}", term(what)),
        Repeated { what } => format!("重复给出：{}", term(what)),
        WrongLength { what, expected, found } => {
            match what.strip_prefix("facelets of the colour ") {
                Some(face) => format!("颜色 {face} 应有 {expected} 格，实际有 {found} 格"),
                None => format!("应有 {expected} 个，实际有 {found} 个（{}）", term(what)),
            }
        }
        NotPermutation { repeated, missing } => {
            format!("不是置换：{repeated} 出现了两次，而缺少 {missing}")
        }
        WrongPieces { set, surplus, missing } => {
            format!("{}：{surplus} 号出现的次数过多，而缺少 {missing} 号", term(set))
        }
        NoSuchPiece { colours, place } => format!("{place} 处的颜色是 {colours}，但没有这样的块"),
        Ambiguous { word } => format!("`{word}` 有多种读法；请在各步之间加空格"),
        Circular { name } => format!("操作 `{name}` 的定义用到了它自己"),
        EmptyGoal => "没有任何排列符合这个目标".to_owned(),
        TooLarge { what, limit } => format!("超过了上限 {limit}（{what}）"),
        other => untranslated(other),
    }
}

pub(crate) fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Illegal { set, place, .. } => format!("位置 {place} 上不允许放这个{}", term(set)),
        Obstacle::OutOfReach { set, from, to, .. } => {
            format!("位置 {from} 上的{}到不了位置 {to}", term(set))
        }
        Obstacle::FixedTwist { set, place, .. } => {
            format!("位置 {place} 上的{}朝向不对，任何操作都无法纠正", term(set))
        }
        Obstacle::Faults(faults) => faults.iter().map(fault).collect::<Vec<_>>().join("，并且"),
        _ => "任何操作序列都无法还原这个排列".to_owned(),
    }
}

fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Twist { set, of: 2, .. } => format!("有一个{}被翻转了", term(set)),
        Fault::Twist { set, by, of, .. } => format!("有一个{}被扭转了 {by}/{of} 圈", term(set)),
        Fault::Swap { sets, .. } => {
            let sets: Vec<_> = sets.iter().map(|set| term(set)).collect();
            format!("有两个{}被对调了", sets.join("或两个"))
        }
        other => other.to_string(),
    }
}

pub(crate) fn cards(error: &cards::Error) -> String {
    use cards::Error::*;
    match error {
        NotACard { found, place } => {
            format!("第 {place} 个字符 `{found}` 不是牌；可用的牌是 3456789TJQKA2wW")
        }
        Ambiguous { found, why } => format!("`{found}` 有歧义（{why}）"),
        TooMany { card, count, most } => {
            format!("{card} 共有 {count} 张，但一副牌里只有 {most} 张")
        }
        Empty => "手牌为空".to_owned(),
        ThreeInDuet { hand } => format!("{hand} 里有 3，而主斗地不用 3"),
        DuetSize { hand } => format!("{hand} 有 {} 张牌，而主斗地每人 17 张", hand.len()),
        TooLarge { hand, most } => {
            format!("{hand} 有 {} 张牌，而残局每人至多 {most} 张", hand.len())
        }
        NotAPlay { cards } => format!("按当前规则，{cards} 不是合法牌型"),
        TwoReadings { cards, first, second } => {
            format!("{cards} 有两种牌型；请写成 {first}:{cards} 或 {second}:{cards}")
        }
        PassAsPlay => "“不出”不是要压的牌；自由出牌时请留空".to_owned(),
        MustLead { seat } => format!("轮到玩家 {seat} 领出，不能不出"),
        NotHeld { seat, hand, missing } => format!("玩家 {seat} 的手牌是 {hand}，缺少 {missing}"),
        DoesNotBeat { play, last } => format!("{play} 压不过 {last}"),
        GameOver => "牌局已经结束".to_owned(),
        other => untranslated(other),
    }
}
