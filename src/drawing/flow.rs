//! Setting text in a column: headings, paragraphs, lists, tables and figures.

use kurbo::{Affine, Vec2};

use super::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::font::{CAP_HEIGHT, OwnFont, Weight};
use crate::rgb::Rgb;

const LEADING: f64 = 1.36;

/// A piece that is never split between pages. It hangs down from its origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub drawing: Drawing,
    pub height: f64,
    space_before: f64,
    keep_with_next: bool,
}

/// A growing stack of blocks, all one width.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub width: f64,
    /// The em of body text; every other size and space follows from it.
    pub size: f64,
    pub ink: Rgb,
    /// Where short lines sit: 0 on the left, 0.5 in the centre.
    pub align: f64,
    blocks: Vec<Block>,
}

impl Column {
    pub fn new(width: f64, size: f64) -> Self {
        Self { width, size, ink: Rgb::BLACK, align: 0.0, blocks: Vec::new() }
    }

    /// An empty column like this one, to stand [`beside`](Self::beside) another.
    pub fn part(&self, share: f64) -> Self {
        Self { width: self.width * share, blocks: Vec::new(), ..*self }
    }

    /// The largest text, up to `size`, at which what `fill` writes fits the space.
    /// `None` if it would be too small to read.
    pub fn fitted(width: f64, height: f64, size: f64, fill: impl Fn(&mut Self)) -> Option<Block> {
        Self::fitted_between(width, height, [SMALLEST_TYPE, size], fill)
    }

    pub fn fitted_between(
        width: f64,
        height: f64,
        [least, most]: [f64; 2],
        fill: impl Fn(&mut Self),
    ) -> Option<Block> {
        let mut size = most.max(least);
        loop {
            let mut column = Self::new(width, size);
            fill(&mut column);
            let block = column.into_block();
            if block.height <= height {
                return Some(block);
            } else if size == least {
                return None;
            }
            size = (size * (height / block.height).sqrt().clamp(0.8, 0.98)).max(least);
        }
    }

    /// Bold, at `scale` times the body size if that takes at most `most_lines`; else smaller.
    pub fn title(&mut self, text: &str, scale: f64, most_lines: usize) {
        let mut size = self.size * scale;
        let too_big = |size: f64| {
            let splits_a_word =
                text.split(' ').any(|word| Weight::Bold.width(word) * size > self.width);
            wrap(text, "", self.width / size).len() > most_lines
                || (splits_a_word && size > self.size)
        };
        while too_big(size) && size > 0.7 * self.size {
            size *= 0.95;
        }
        let block = self.lines(text, "", size, 0.0, self.ink, 1.16);
        self.push(block, 0.0, true);
    }

    /// A [`title`](Self::title) in a user's font, if there is one.
    pub fn title_in(&mut self, font: Option<&OwnFont>, text: &str, scale: f64, most_lines: usize) {
        if font.is_none() {
            return self.title(text, scale, most_lines);
        }
        let line = |words: &str| Text::new(words, 1.0, (0.0, 0.0)).in_font(font).coloured(self.ink);
        let words: Vec<&str> = text.split(' ').collect();
        let size_of = |lines: &Vec<Text>| {
            lines.iter().map(|it| self.width / it.width()).fold(self.size * scale, f64::min)
        };
        let in_lines = |count: usize| {
            words.chunks(words.len().div_ceil(count)).map(|it| line(&it.join(" "))).collect()
        };
        let ways = (1..=most_lines).rev().map(in_lines);
        let lines = ways.max_by(|a, b| size_of(a).total_cmp(&size_of(b))).unwrap_or_default();
        let size = size_of(&lines);
        let mut block = Block::default();
        for line in lines {
            // Another font's letters may rise and fall much further than ours.
            let ink = line.outline().control_box().union(line.bounds()).scale_from_origin(size);
            let mut line = line
                .moved_to((self.align * self.width, -block.height - ink.y1).into())
                .aligned(self.align);
            line.size = size;
            block.drawing.text(line);
            block.height += ink.height();
        }
        self.push(block, 0.0, true);
    }

    pub fn heading(&mut self, text: &str) {
        let block = self.lines(text, "", self.size * 1.25, 0.0, self.ink, LEADING);
        self.push(block, 1.0, true);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.led("", text);
    }

    /// A paragraph that opens in bold.
    pub fn led(&mut self, lead: &str, text: &str) {
        let block = self.lines(lead, text, self.size, 0.0, self.ink, LEADING);
        self.push(block, 0.4, false);
    }

    /// A user's paragraphs, with their line breaks. They may run on to the next page anywhere.
    pub fn prose(&mut self, text: &str) {
        let mut space = 0.4;
        for typed in text.lines() {
            for [_, line] in wrap("", typed, self.width / self.size) {
                let block = self.lines("", &line, self.size, 0.0, self.ink, LEADING);
                self.push(block, std::mem::take(&mut space), false);
            }
            space = if typed.is_empty() { 0.7 } else { 0.0 };
        }
    }

    /// Smaller and grey.
    pub fn aside(&mut self, text: &str) {
        let block = self.lines("", text, self.size * 0.88, 0.0, Rgb::GREY, LEADING);
        self.push(block, 0.4, false);
    }

    /// A list item, with a bullet or a number hanging to its left.
    pub fn item(&mut self, marker: &str, lead: &str, text: &str) {
        let indent = self.size * if marker.len() > 1 && marker.is_ascii() { 1.9 } else { 1.1 };
        let mut block = self.lines(lead, text, self.size, indent, self.ink, LEADING);
        let at = (indent - 0.5 * self.size, baseline(self.size, LEADING));
        block.drawing.text(
            Text::new(marker, self.size.max(SMALLEST_TYPE), at)
                .bold()
                .aligned(1.0)
                .coloured(self.ink),
        );
        self.push(block, 0.35, false);
    }

    /// A line with a small picture, one em square about its origin, to its left.
    pub fn keyed(&mut self, key: &Drawing, lead: &str, text: &str) {
        let mut block = self.lines(lead, text, self.size, 1.9 * self.size, self.ink, LEADING);
        let centre = (0.65 * self.size, -LEADING * self.size / 2.0);
        block.drawing.add_placed(key, Affine::translate(centre) * Affine::scale(1.2 * self.size));
        self.push(block, 0.2, false);
    }

    /// Rows under a bold header, if it is not empty. `shares` are the columns' widths.
    pub fn table(&mut self, shares: &[f64], header: &[&str], rows: &[Vec<String>]) {
        let header: Vec<String> = header.iter().map(|&cell| cell.into()).collect();
        let headed = (!header.is_empty()).then_some((&header, true));
        for (index, (row, is_header)) in
            headed.into_iter().chain(rows.iter().map(|row| (row, false))).enumerate()
        {
            let mut block = Block::default();
            let mut x = 0.0;
            for (place, (cell, share)) in row.iter().zip(shares).enumerate() {
                let bold = is_header || (header.is_empty() && place == 0);
                let (lead, text) = if bold { (cell.as_str(), "") } else { ("", cell.as_str()) };
                let mut narrow = self.part(*share);
                narrow.width -= 0.5 * self.size;
                let set = narrow.lines(lead, text, self.size * 0.95, 0.0, self.ink, 1.28);
                block.drawing.add_at(&set.drawing, (x, -0.13 * self.size));
                block.height = block.height.max(set.height + 0.3 * self.size);
                x += self.width * share;
            }
            // Sheets printed in black alone get no grey, which some printers make from colours.
            let rule = if is_header || self.ink == Rgb::BLACK {
                Style::line(self.ink, 0.08)
            } else {
                Style::line(Rgb::PALE, 0.15)
            };
            block.drawing.line((0.0, -block.height), (self.width, -block.height), rule);
            self.push(
                block,
                if index == 0 { 0.4 } else { 0.0 },
                is_header || index + 2 == rows.len(),
            );
        }
    }

    /// A picture, centred, and scaled down if it is too wide.
    pub fn figure(&mut self, picture: &Drawing) {
        let bounds = picture.bounds().inflate(0.4, 0.4);
        let scale = (self.width / bounds.width()).min(1.0);
        let top_centre = Vec2::new(bounds.center().x, bounds.y1);
        let mut block = Block { height: bounds.height() * scale, ..Block::default() };
        let placement = Affine::translate((self.width / 2.0, 0.0))
            * Affine::scale(scale)
            * Affine::translate(-top_centre);
        block.drawing.add_placed(&picture.as_picture(), placement);
        self.push(block, 0.7, true);
    }

    /// Columns side by side, with the spare width shared out between them.
    pub fn beside(&mut self, columns: Vec<Self>) {
        let used: f64 = columns.iter().map(|column| column.width).sum();
        let gutter = (self.width - used) / (columns.len().max(2) - 1) as f64;
        let mut row = Block::default();
        let mut x = 0.0;
        for column in columns {
            let width = column.width;
            let block = column.into_block();
            row.drawing.add_at(&block.drawing, (x, 0.0));
            row.height = row.height.max(block.height);
            x += width + gutter;
        }
        self.push(row, 1.0, false);
    }

    /// Goes on with another column of the same width, which may break between pages.
    pub fn append(&mut self, other: Self) {
        self.blocks.extend(other.blocks);
    }

    /// Blank space, in ems.
    pub fn gap(&mut self, ems: f64) {
        self.push(Block { height: ems * self.size, ..Block::default() }, 0.0, false);
    }

    pub fn into_block(self) -> Block {
        stack(&self.blocks)
    }

    /// Splits the column into pages. A run that is too tall for any page is scaled to fit.
    pub fn paginate(self, height: f64) -> Vec<Drawing> {
        let mut pages: Vec<Vec<Block>> = Vec::new();
        let mut used = f64::INFINITY;
        for run in self.blocks.split_inclusive(|block| !block.keep_with_next) {
            let needs: f64 = run.iter().map(|block| block.space_before + block.height).sum();
            match pages.last_mut() {
                Some(page) if used + needs <= height => page.extend_from_slice(run),
                _ => {
                    pages.push(run.to_vec());
                    used = -run[0].space_before;
                }
            }
            used += needs;
        }
        let finished = |blocks: &Vec<Block>| {
            let block = stack(blocks);
            let mut page = Drawing::default();
            page.add_placed(&block.drawing, Affine::scale((height / block.height).min(1.0)));
            page
        };
        pages.iter().map(finished).collect()
    }

    fn push(&mut self, block: Block, ems_before: f64, keep_with_next: bool) {
        self.blocks.push(Block { space_before: ems_before * self.size, keep_with_next, ..block });
    }

    fn lines(
        &self,
        lead: &str,
        text: &str,
        size: f64,
        indent: f64,
        ink: Rgb,
        leading: f64,
    ) -> Block {
        let mut block = Block::default();
        let size = size.max(SMALLEST_TYPE);
        for [bold, regular] in wrap(lead, text, (self.width - indent) / size) {
            let space = if bold.is_empty() || regular.is_empty() {
                0.0
            } else {
                Weight::Regular.width(" ") * size
            };
            let bold_width = Weight::Bold.width(&bold) * size + space;
            let spare = self.width - indent - bold_width - Weight::Regular.width(&regular) * size;
            let (x, y) = (indent + self.align * spare, baseline(size, leading) - block.height);
            block.drawing.text(Text::new(bold, size, (x, y)).bold().coloured(ink));
            block.drawing.text(Text::new(regular, size, (x + bold_width, y)).coloured(ink));
            block.height += leading * size;
        }
        block
    }
}

/// Centres the capitals in their line.
fn baseline(size: f64, leading: f64) -> f64 {
    -size * (leading + CAP_HEIGHT) / 2.0
}

fn stack(blocks: &[Block]) -> Block {
    let mut whole = Block::default();
    for (index, block) in blocks.iter().enumerate() {
        whole.height += if index == 0 { 0.0 } else { block.space_before };
        whole.drawing.add_at(&block.drawing, (0.0, -whole.height));
        whole.height += block.height;
    }
    whole
}

/// Breaks bold `lead` and then regular `text` into lines of at most `width` ems.
fn wrap(lead: &str, text: &str, width: f64) -> Vec<[String; 2]> {
    let mut lines: Vec<[String; 2]> = Vec::new();
    let mut used = f64::INFINITY;
    for (weight, slot, words) in [(Weight::Bold, 0, lead), (Weight::Regular, 1, text)] {
        for word in unbreakable(words).iter().flat_map(|word| split_to_fit(word, weight, width)) {
            let needs = weight.width(&word);
            used += weight.width(" ") + needs;
            if used > width {
                lines.push(Default::default());
                used = needs;
            }
            if let Some(line) = lines.last_mut() {
                line[slot] += if line[slot].is_empty() { "" } else { " " };
                line[slot] += &word;
            }
        }
    }
    lines
}

/// Words, with each length such as "1 1/8 in" kept in one piece.
fn unbreakable(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        let bare = word.trim_end_matches([',', '.', ';', ':', ')']);
        let continues = matches!(bare, "in" | "mm")
            || (bare.contains('/') && bare.starts_with(|c: char| c.is_ascii_digit()));
        match words.last_mut() {
            Some(last) if continues && last.ends_with(|c: char| c.is_ascii_digit()) => {
                *last += &format!(" {word}")
            }
            _ => words.push(word.into()),
        }
    }
    words
}

/// Cuts a word that is wider than a whole line.
fn split_to_fit(word: &str, weight: Weight, width: f64) -> Vec<String> {
    let mut parts = vec![String::new()];
    let mut used = 0.0;
    for glyph in weight.glyphs(word) {
        if used > 0.0 && used + glyph.advance > width + 1e-9 {
            parts.push(String::new());
            used = 0.0;
        }
        used += glyph.advance + glyph.kerning;
        parts.last_mut().into_iter().for_each(|part| part.push(glyph.character));
    }
    parts
}
