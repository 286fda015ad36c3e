#include "read/markdown.hpp"

#include <md4c.h>

#include <functional>
#include <utility>

#include "carry/base/text.hpp"

namespace carry::read {
namespace {

// md4c reports no positions, so they come from where its text pointers lie in the buffer.
class MarkdownReader {
 public:
  explicit MarkdownReader(std::string_view markup) : markup_(markup) {}

  std::vector<RawBlock> read() {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS | MD_FLAG_NOINDENTEDCODEBLOCKS |
                   MD_FLAG_NOHTMLBLOCKS | MD_FLAG_NOHTMLSPANS;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      return of(self).enter(type, detail);
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void*, void* self) { return of(self).leave(type); };
    parser.enter_span = [](MD_SPANTYPE type, void*, void* self) { return of(self).enter(type); };
    parser.leave_span = [](MD_SPANTYPE type, void* detail, void* self) {
      return of(self).leave(type, detail);
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
      return of(self).add_text(type, {text, size});
    };
    md_parse(markup_.data(), static_cast<MD_SIZE>(markup_.size()), &parser, this);
    return std::move(blocks_);
  }

 private:
  struct OpenItem {
    Box box = Box::none;
    std::optional<size_t> block;  // none until it has text
  };

  static MarkdownReader& of(void* self) { return *static_cast<MarkdownReader*>(self); }

  std::optional<Span> locate(std::string_view text) const {
    const std::less<> before;
    if (text.empty() || before(text.data(), markup_.data()) ||
        !before(text.data(), markup_.data() + markup_.size())) {
      return std::nullopt;
    }
    const auto begin = static_cast<size_t>(text.data() - markup_.data());
    return Span{begin, begin + text.size()};
  }

  void expect(Block::Type type, size_t level = 0) {
    is_open_ = false;
    next_type_ = type;
    next_level_ = level;
    cell_ = 0;
  }

  int enter(MD_BLOCKTYPE type, void* detail) {
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) return 0;
    expect(Block::Type::paragraph);
    if (type == MD_BLOCK_LI) {
      const auto& item = *static_cast<MD_BLOCK_LI_DETAIL*>(detail);
      items_.push_back({item.is_task == 0 ? Box::none : item.task_mark == ' ' ? Box::open : Box::ticked});
    } else if (type == MD_BLOCK_H) {
      expect(Block::Type::heading, static_cast<MD_BLOCK_H_DETAIL*>(detail)->level);
    } else if (type == MD_BLOCK_TR) {
      expect(in_table_head_ ? Block::Type::table_header : Block::Type::row);
    } else if (type == MD_BLOCK_THEAD) {
      in_table_head_ = true;
      header_.reset();
    } else if (type == MD_BLOCK_CODE) {
      const MD_ATTRIBUTE& language = static_cast<MD_BLOCK_CODE_DETAIL*>(detail)->lang;
      fence_ = language.size == 0 ? "" : ascii_lower({language.text, language.size});
      expect(Block::Type::code_line);
    }
    const bool is_first_paragraph = type == MD_BLOCK_P && !items_.empty() && !items_.back().block;
    if (type != MD_BLOCK_LI && type != MD_BLOCK_TR && type != MD_BLOCK_TBODY && !is_first_paragraph)
      opens_group_ = true;
    return 0;
  }

  int leave(MD_BLOCKTYPE type) {
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
      ++cell_;
      return 0;
    }
    if (type == MD_BLOCK_LI) items_.pop_back();
    if (type == MD_BLOCK_THEAD) in_table_head_ = false;
    expect(Block::Type::paragraph);
    return 0;
  }

  int enter(MD_SPANTYPE type) {
    if (type == MD_SPAN_CODE) code_.reset();
    if (int* const depth = depth_of(type)) ++*depth;
    return 0;
  }

  int leave(MD_SPANTYPE type, void* detail) {
    if (int* const depth = depth_of(type)) --*depth;
    if (type == MD_SPAN_CODE && code_) add_run({.type = Run::Type::code, .span = *code_});
    if (type == MD_SPAN_A) add_destination(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
    if (type == MD_SPAN_IMG) add_destination(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src);
    return 0;
  }

  int* depth_of(MD_SPANTYPE type) {
    if (type == MD_SPAN_STRONG) return &strong_;
    if (type == MD_SPAN_DEL) return &struck_;
    return type == MD_SPAN_A || type == MD_SPAN_IMG ? &links_ : nullptr;
  }

  void add_destination(const MD_ATTRIBUTE& href) {
    if (!is_open_ || href.size == 0) return;
    const Span label = blocks_.back().runs.back().span;
    const auto span = locate({href.text, href.size});
    if (span == label) return;  // an autolink, whose label is the address
    const bool follows_label = span && span->begin >= label.end && span->begin - label.end < 12;
    add_run({.type = Run::Type::destination,
             .span = follows_label ? *span : Span{label.end, label.end},
             .destination = std::string(href.text, href.size)});
  }

  int add_text(MD_TEXTTYPE type, std::string_view text) {
    const auto span = locate(text);
    if (next_type_ == Block::Type::code_line) {
      is_open_ = false;
      if (span && !trim(text).empty()) add_run({.span = *span});
    } else if (type == MD_TEXT_SOFTBR || type == MD_TEXT_BR) {
      after_break_ = true;
    } else if (span && type == MD_TEXT_CODE) {
      code_ = Span{code_ ? code_->begin : span->begin, span->end};
    } else if (span && type == MD_TEXT_NORMAL) {
      add_run({.span = *span});
    }
    return 0;
  }

  void open_block() {
    RawBlock block{
        .type = next_type_, .level = next_level_, .opens_group = std::exchange(opens_group_, false)};
    size_t around = items_.size();
    if (block.type == Block::Type::paragraph && around > 0 && !items_.back().block) {
      block.type = Block::Type::item;
      block.level = around--;
      block.box = items_.back().box;
      items_.back().block = blocks_.size();
    }
    if (around > 0) block.parent = items_[around - 1].block;
    if (block.type == Block::Type::table_header) header_ = blocks_.size();
    if (block.type == Block::Type::row) block.header = header_;
    if (block.type == Block::Type::code_line) block.fence = fence_;
    blocks_.push_back(std::move(block));
    is_open_ = true;
    after_break_ = false;
  }

  // md4c takes single tildes for strikethrough too, but in notes they mean "about" or a home folder.
  bool is_struck(size_t begin) {
    if (struck_ == 0) {
      strike_is_real_.reset();
      return false;
    }
    if (!strike_is_real_)
      strike_is_real_ =
          contains(markup_.substr(begin - std::min<size_t>(begin, 6), std::min<size_t>(begin, 6)), "~~");
    return *strike_is_real_;
  }

  void add_run(Run run) {
    if (!is_open_) open_block();
    run.cell = cell_;
    run.strong = strong_ > 0;
    run.struck = is_struck(run.span.begin);
    run.in_link = links_ > 0;
    run.starts_line = std::exchange(after_break_, false);
    auto& runs = blocks_.back().runs;
    if (!runs.empty() && continues(runs.back(), run)) {
      runs.back().span.end = run.span.end;
    } else {
      runs.push_back(std::move(run));
    }
  }

  bool continues(const Run& last, const Run& next) const {
    if (last.type != Run::Type::text || next.type != Run::Type::text || next.starts_line) return false;
    if (last.cell != next.cell || last.strong != next.strong || last.struck != next.struck) return false;
    if (last.in_link != next.in_link || next.span.begin < last.span.end) return false;
    const auto gap = Span{last.span.end, next.span.begin}.of(markup_);
    return gap.empty() || gap == "\\" || gap == "~";
  }

  std::string_view markup_;
  std::vector<RawBlock> blocks_;
  std::vector<OpenItem> items_;
  std::optional<size_t> header_;
  std::optional<Span> code_;
  std::optional<bool> strike_is_real_;
  std::string fence_;
  Block::Type next_type_ = Block::Type::paragraph;
  size_t next_level_ = 0;
  size_t cell_ = 0;
  int strong_ = 0;
  int struck_ = 0;
  int links_ = 0;
  bool is_open_ = false;
  bool opens_group_ = true;
  bool after_break_ = false;
  bool in_table_head_ = false;
};

}  // namespace

std::vector<RawBlock> read_markdown(std::string_view markup) {
  return MarkdownReader(markup).read();
}

}  // namespace carry::read
