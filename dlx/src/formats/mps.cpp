// MPS, free and fixed.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/program.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

using MpsFields = std::span<const std::string_view>;

/// The fields of a line that keeps to the columns of fixed MPS, where names may hold blanks.
std::optional<std::vector<std::string_view>> fixed_fields(std::string_view line) {
    constexpr std::array<std::pair<std::size_t, std::size_t>, 6> places{
        {{1, 3}, {4, 12}, {14, 22}, {24, 36}, {39, 47}, {49, 61}}};
    const auto part = [&](std::size_t from, std::size_t to) {
        return trim(line.substr(std::min(from, line.size()), to - from));
    };
    std::vector<std::string_view> fields;
    std::size_t done = 0;
    for (const auto& [from, to] : places) {
        if (!part(std::exchange(done, to), from).empty()) return std::nullopt;
        if (!part(from, to).empty()) fields.push_back(part(from, to));
    }
    return part(done, std::string_view::npos).empty() ? std::optional(fields) : std::nullopt;
}

class MpsReader {
public:
    MpsReader(TextLines& lines, bool is_fixed) : lines_(lines), is_fixed_(is_fixed) {}

    StatedProgram read() && {
        while (lines_.next_but(ignorable::is_blank)) {
            const std::string_view line = lines_.text();
            // PuLP says it nowhere else.
            if (!has_sense_ && trim(line) == "*SENSE:Maximize") program_.maximize = true;
            if (ignorable::is_mps_comment(line, section_ == &MpsReader::outside)) continue;
            if (section_ == &MpsReader::after_end) after_end(split(line));
            std::vector<std::string_view> fields = split(line);
            if (start_section(fields)) continue;
            if (is_fixed_) fields = fixed_fields(line).value_or(fields);
            (this->*section_)(fields);
        }
        if (section_ != &MpsReader::after_end) throw Error("the file ends without ENDATA");
        finish_rows();
        return std::move(program_);
    }

private:
    struct Side {
        char kind;
        bool has_value = false;
        std::optional<Decimal> range = {};
    };

    bool start_section(MpsFields words) {
        using Section = std::pair<std::string_view, void (MpsReader::*)(MpsFields)>;
        static constexpr std::array sections{
            Section{"rows", &MpsReader::add_row},        Section{"lazycons", &MpsReader::add_row},
            Section{"columns", &MpsReader::add_entries}, Section{"rhs", &MpsReader::add_right_sides},
            Section{"ranges", &MpsReader::add_ranges},   Section{"bounds", &MpsReader::add_bound},
            Section{"objsense", &MpsReader::set_sense},  Section{"objname", &MpsReader::name_objective},
            Section{"endata", &MpsReader::after_end}};
        if (words.size() > 2 && section_ != &MpsReader::outside) return false;
        const std::string word = lower_case(words[0]);
        if (word == "name" && section_ == &MpsReader::outside) return true;
        const auto found = std::ranges::find(sections, word, &Section::first);
        if (found != sections.end() && (words.size() == 1 || word.starts_with("obj"))) {
            section_ = found->second;
            set_name_ = {};
            if (words.size() > 1) (this->*section_)(words.subspan(1));
            return true;
        }
        if (!ignorable::is_among(word, "sos sets quadobj qmatrix qsection qcmatrix indicators gencons pwlobj usercuts"))
            return false;
        throw Error("the section " + quote(words[0]) + " is not read; dlx solves programs of plain linear rows");
    }

    [[noreturn]] void expected(const std::string& what) const {
        throw Error("expected " + what + ", not " + quote(trim(lines_.text())));
    }
    void outside(MpsFields /*fields*/) { expected("a section, such as NAME or ROWS"); }
    void after_end(MpsFields /*fields*/) { expected("nothing after ENDATA"); }

    void set_sense(MpsFields fields) {
        program_.maximize = ignorable::is_among(fields[0], "max maximize maximise");
        if (fields.size() > 1 || !(program_.maximize || ignorable::is_among(fields[0], "min minimize minimise")))
            expected("MAX or MIN");
        has_sense_ = true;
        section_ = &MpsReader::outside;
    }

    void name_objective(MpsFields fields) {
        if (fields.size() > 1) expected("the name of a row");
        objective_ = fields[0];
        section_ = &MpsReader::outside;
    }

    void add_row(MpsFields fields) {
        if (fields.size() != 2 || !ignorable::is_among(fields[0], "n e l g")) expected("N, E, L or G and a row's name");
        if (!row_numbers_.emplace(fields[1], sides_.size()).second)
            throw Error("there are two rows named " + quote(fields[1]));
        sides_.push_back({lower_case(fields[0])[0]});
        program_.rows.push_back({std::string(fields[1]), lines_.number()});
        if (sides_.back().kind == 'n' && objective_.empty()) objective_ = fields[1];
    }

    /// Gives `take` the number of each row on the line, and the figure beside it.
    template <class Take>
    void for_each_pair(MpsFields fields, const char* layout, Take take) {
        if (fields.size() > 2 && fields[2].starts_with('$') && !row_numbers_.contains(fields[2]))
            fields = fields.first(2);
        if (fields.empty() || fields.size() % 2 != 0) expected(layout);
        for (; !fields.empty(); fields = fields.subspan(2)) {
            const auto row = row_numbers_.find(fields[0]);
            if (row == row_numbers_.end()) throw Error("there is no row " + quote(fields[0]));
            take(row->second, fields[1]);
        }
    }

    void add_entries(MpsFields fields) {
        if (fields.size() == 3 && ignorable::is_among(fields[1], "'marker' \"marker\"")) {
            if (!ignorable::is_among(fields[2], "'intorg' 'intend' \"intorg\" \"intend\""))
                expected("'INTORG' or 'INTEND'");
            is_marked_ = lower_case(fields[2]).find("org") != std::string::npos;
            return;
        }
        const std::size_t known = program_.variables.size();
        const std::size_t variable = program_.number_of(fields[0], lines_.number());
        if (variable + 1 < known) throw Error("the entries of the column " + quote(fields[0]) + " are not together");
        // A marked column is binary until a bound is given for it.
        if (variable == known) program_.variables.back().is_integer = program_.variables.back().is_binary = is_marked_;
        for_each_pair(fields.subspan(1), "a column, then rows with their figures", [&](std::size_t row, auto figure) {
            std::vector<StatedProgram::Term>& terms = program_.rows[row].terms;
            if (!terms.empty() && terms.back().variable == variable) refuse_second(row, "entry in this column");
            terms.push_back({variable, read_figure(figure)});
        });
    }

    [[noreturn]] void refuse_second(std::size_t row, const char* thing) const {
        throw Error("the row " + quote(program_.rows[row].name) + " has a second " + thing);
    }

    /// The name of a set of right sides, ranges or bounds may be left out.
    MpsFields after_set_name(MpsFields fields, bool has_one) {
        if (!has_one) return fields;
        if (!set_name_.empty() && set_name_ != fields[0]) {
            throw Error(quote(fields[0]) + " is a second set in this section, after " + quote(set_name_) +
                        "; keep one");
        }
        set_name_ = fields[0];
        return fields.subspan(1);
    }

    // A right side goes over to the left, which is also what it means in the objective.
    void add_right_sides(MpsFields fields) {
        const auto take = [&](std::size_t row, std::string_view word) {
            if (std::exchange(sides_[row].has_value, true)) refuse_second(row, "right side");
            const Decimal limit = read_limit(word);
            const char kind = sides_[row].kind;
            if ((kind == 'l' && limit.units == no_limit.units) || (kind == 'g' && limit.units == -no_limit.units)) {
                sides_[row].kind = 'n';
            } else {
                program_.rows[row].terms.push_back({StatedProgram::constant, negated(read_figure(word))});
            }
        };
        for_each_pair(after_set_name(fields, fields.size() % 2 != 0), "rows with their right sides", take);
    }

    void add_ranges(MpsFields fields) {
        const auto take = [&](std::size_t row, std::string_view word) {
            if (sides_[row].kind == 'n') throw Error("the row " + quote(program_.rows[row].name) + " takes no range");
            if (std::exchange(sides_[row].range, read_limit(word))) refuse_second(row, "range");
        };
        for_each_pair(after_set_name(fields, fields.size() % 2 != 0), "rows with their ranges", take);
    }

    void add_bound(MpsFields fields) {
        const std::string kind = lower_case(fields[0]);
        const bool has_figure = ignorable::is_among(kind, "up lo fx li ui sc si");
        if (fields.size() < (has_figure ? 3 : 2) || fields.size() > 4 ||
            !(has_figure || ignorable::is_among(kind, "bv fr mi pl"))) {
            expected("a bound, such as 'UP BND x 1' or 'BV BND x'");
        }
        const bool has_set =
            fields.size() == 4 || (!has_figure && fields.size() == 3 && program_.has_variable(fields[2]));
        fields = after_set_name(fields.subspan(1), has_set);
        if (!program_.has_variable(fields[0])) throw Error("there is no column " + quote(fields[0]));
        if (kind.starts_with('s')) throw Error("the variable " + quote(fields[0]) + " is semi-continuous, not 0 or 1");
        StatedProgram::Variable& variable = program_.declare(fields[0], lines_.number());
        const Decimal figure = fields.size() > 1 ? read_limit(fields[1]) : Decimal{};
        if (kind == "bv") variable.high = Decimal{1};
        variable.is_binary = false;
        variable.is_integer = variable.is_integer || kind == "bv" || kind == "li" || kind == "ui";
        if (kind == "lo" || kind == "li" || kind == "fx") variable.low = figure;
        if (kind == "up" || kind == "ui" || kind == "fx") variable.high = figure;
        if (kind == "mi" || kind == "fr") variable.low = negated(no_limit);
        if (kind == "pl" || kind == "fr") variable.high = no_limit;
    }

    void finish_rows() {
        for (std::size_t number = 0; number < sides_.size(); ++number) {
            StatedProgram::Row& row = program_.rows[number];
            const char kind = sides_[number].kind;
            const Decimal range = sides_[number].range.value_or(kind == 'e' ? Decimal{} : no_limit);
            if (kind == 'n') continue;
            const Decimal width{std::abs(range.units), range.decimals};
            const bool lies_below = kind == 'l' || (kind == 'e' && range.units < 0);
            row.low = lies_below ? negated(width) : Decimal{};
            row.high = lies_below ? Decimal{} : width;
        }
        if (objective_.empty()) return;
        const auto found = row_numbers_.find(objective_);
        if (found == row_numbers_.end() || sides_[found->second].kind != 'n')
            throw Error("the objective " + quote(objective_) + " is no row of kind N");
        program_.objective = std::exchange(program_.rows[found->second], {});
    }

    TextLines& lines_;
    bool is_fixed_;
    StatedProgram program_;
    void (MpsReader::*section_)(MpsFields) = &MpsReader::outside;
    std::unordered_map<std::string_view, std::size_t> row_numbers_;
    std::vector<Side> sides_;  // By row.
    std::string_view objective_;
    std::string_view set_name_;
    bool has_sense_ = false;
    bool is_marked_ = false;
};

}  // namespace

bool may_be_mps(TextLines lines) {
    constexpr int most_lines_before_rows = 8;
    const auto is_idle = [](std::string_view line) { return ignorable::is_blank(line) || trim(line).starts_with('*'); };
    for (int passed = 0; passed <= most_lines_before_rows && lines.next_but(is_idle); ++passed) {
        if (ignorable::is_among(trim(lines.text()), "rows")) return true;
    }
    return false;
}

// The two layouts differ only where a name holds a blank, and then the free one fails.
ReadResult read_mps(TextLines& lines) {
    const auto read_as = [text = lines.rest()](bool is_fixed) {
        return read_blaming_line(text, [&](TextLines& own) { return MpsReader(own, is_fixed).read(); });
    };
    StatedProgram program;
    try {
        program = read_as(false);
    } catch (const ParseError& as_free) {
        try {
            program = read_as(true);
        } catch (const ParseError& as_fixed) {
            throw ParseError(as_fixed.line() > as_free.line() ? as_fixed : as_free);
        }
    }
    return program.as_problem(Format::mps);
}

}  // namespace dlx::formats
