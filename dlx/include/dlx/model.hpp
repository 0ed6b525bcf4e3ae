#pragma once

/// Variables and constraints, for puzzles that are not plainly a cover.
///
/// The questions here are like those of `search.hpp`. They take no forced or forbidden options, hooks or techniques,
/// since those speak of a problem's options. An engine other than `automatic` leaves the backtracking search alone.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

namespace modelling {
struct Record;
}

/// Variables whose values all lie from 0 to 63 are the fastest.
using Value = std::int64_t;

/// Both are numbered from 0 in the order in which they were added.
enum class Variable : std::uint32_t {};
enum class Constraint : std::uint32_t {};

constexpr std::size_t index(Variable variable) { return static_cast<std::size_t>(variable); }
constexpr std::size_t index(Constraint constraint) { return static_cast<std::size_t>(constraint); }

using Variables = std::vector<Variable>;
/// A solution: the value of each variable, by its `index`.
using Assignment = std::vector<Value>;

/// The most numbers that a model may hold: values of variables, entries of tables, steps of automata and so on. Tables
/// with the same rows count once.
inline constexpr std::size_t max_model_size = 50'000'000;
/// The most combinations of values that `relate` tries.
inline constexpr std::size_t max_combinations = 10'000'000;

/// What a sum or a number of occurrences comes to: a number, anything from `low` to `high`, or a variable.
struct Total {
    /// As `high`, or negated as `low`: no limit.
    static constexpr Value any = std::numeric_limits<Value>::max();

    constexpr Total(Value exactly) : low(exactly), high(exactly) {}
    constexpr Total(Value least, Value most) : low(least), high(most) {}
    constexpr Total(Variable equal) : variable(equal) {}

    Value low = 0;
    Value high = 0;
    std::optional<Variable> variable = {};
};

/// What a total costs for each unit by which it is `under` or `over` its bounds. Without a price, that bound is firm.
struct Prices {
    std::optional<Cost> under = {};
    std::optional<Cost> over = {};
};

/// An automaton may go `from` one state `to` another as it reads the `value`.
struct Transition {
    Value from = 0;
    Value value = 0;
    Value to = 0;
};

/// Joins two points, which are numbered from 0. It has no direction, and is there unless its variable is 0.
struct Edge {
    std::size_t one = 0;
    std::size_t other = 0;
    std::optional<Variable> variable = {};
};

/// The values that the variables of a `UserConstraint` can still have at a node of the search. Both functions throw
/// `Error` for any other variable.
class Candidates {
public:
    virtual ~Candidates() = default;

    /// In ascending order.
    [[nodiscard]] virtual std::vector<Value> values(Variable variable) const = 0;
    /// Dropping a variable's last value discards the node.
    virtual void drop(Variable variable, Value value) = 0;
};

/// A constraint of the caller's own. It needs one of the functions, which all of a search's threads call at once.
struct UserConstraint {
    Variables variables;
    /// Is given a value for each of those variables, in their order. To reject them it returns a reason: some of the
    /// variables, whose present values go together in no solution. An empty reason blames them all.
    std::function<std::optional<Variables>(std::span<const Value>)> reject = {};
    /// Drops values at a node. It also sees every solution, and what it drops at a node it must drop below it too.
    std::function<void(Candidates&)> narrow = {};
};

/// Variables with finite sets of values, and constraints on them. It is a plain value, which searching never changes.
///
/// A function that is given something wrong, or that would pass `max_model_size`, throws an `Error` that names the
/// constraint, and leaves the model as it was.
class Model {
public:
    Model();
    Model(const Model& other);
    /// A model that has been moved from may only be assigned to or destroyed.
    Model(Model&& other) noexcept;
    Model& operator=(Model other) noexcept;
    ~Model();

    /// The values may come in any order. With none, the model has no solution.
    Variable variable(std::vector<Value> values);
    /// With every value from `low` to `high`.
    Variable variable(Value low, Value high);

    Constraint all_different(const Variables& variables);
    /// The variables differ, and their values are one of the sets, in any order. These are from 0 to 63.
    Constraint one_set_of(const Variables& variables, const std::vector<std::vector<Value>>& sets);
    /// The variables have the values of one of the rows, which are given end to end.
    Constraint table(const Variables& variables, std::vector<Value> rows);
    /// A table of the combinations that suit. `suits` is called for each of them now, and never later.
    Constraint relate(const Variables& variables, const std::function<bool(std::span<const Value>)>& suits);
    /// There is a weight for each variable, or none. A price adds a variable for the total, which changes no count.
    Constraint sum(const Variables& variables, Total total, const std::vector<Value>& weights = {}, Prices prices = {});
    /// So many of the variables have one of the values.
    Constraint occurs(const Variables& variables, std::vector<Value> values, Total times, Prices prices = {});
    /// Reading the variables in order can lead from `start` to an accepting state. It need not be deterministic.
    Constraint automaton(const Variables& variables, Value start, std::vector<Transition> transitions,
                         std::vector<Value> accepting);
    /// The edges that are there form exactly one cycle. Each has a variable that is 0 or 1.
    Constraint loop(const std::vector<Edge>& edges);
    /// Each point has a variable, and is there unless that is 0. Those that are there, if any, are joined into one
    /// piece by the edges that are there between them. The values are from 0 to 63.
    Constraint connected(const Variables& points, const std::vector<Edge>& edges);
    /// All the constraints of at least one alternative hold. From now on they need not hold on their own.
    Constraint any_of(const std::vector<std::vector<Constraint>>& alternatives);
    Constraint add(UserConstraint constraint);

    /// Items and options, as in a `Problem`. An item is a constraint, and an option is a variable that is 1 if it is
    /// chosen and else 0, which other constraints may mention. So it needs no primary item.
    Item add_primary(std::string_view name = {}, Multiplicity times = {});
    Item add_secondary(std::string_view name = {});
    Colour add_colour(std::string_view name);
    Variable add_option(const std::vector<Use>& uses, Cost cost = 0);

    /// These add to the objective of `best`: the variable times a weight, or a cost if it has the value.
    void add_cost(Variable variable, Cost weight);
    void add_cost(Variable variable, Value value, Cost cost);

    /// Names are for `why`, for errors and for `problem`. By default they are such as `x3` and `sum 5`, from 1.
    void set_name(Variable variable, std::string name);
    void set_name(Constraint constraint, std::string name);
    [[nodiscard]] std::string name(Variable variable) const;
    [[nodiscard]] std::string name(Constraint constraint) const;

    [[nodiscard]] std::size_t variable_count() const;
    [[nodiscard]] std::size_t constraint_count() const;
    /// In ascending order. They last until the model changes.
    [[nodiscard]] std::span<const Value> values(Variable variable) const;

    /// The first constraint that does not hold, if any. Throws `Error` unless each variable has one of its values.
    [[nodiscard]] std::optional<Constraint> violated(std::span<const Value> assignment) const;
    /// The objective. Throws likewise.
    [[nodiscard]] Cost cost(std::span<const Value> assignment) const;

    /// An exact-cover problem with the same solutions, one for one, and the same costs. Its first items are the
    /// variables, and its first options their values, in order. Its items have names if any variable has one. Throws an
    /// `Error` that names a constraint which has no options, or too many.
    [[nodiscard]] Problem problem() const;
    /// What a solution of that problem stands for. Throws `Error` unless it gives each variable a value.
    [[nodiscard]] Assignment decode(std::span<const Option> solution) const;

    /// For the library's own use.
    [[nodiscard]] const modelling::Record& record() const { return *record_; }

private:
    std::unique_ptr<modelling::Record> record_;
};

/// Receives a solution, which lasts only for the call. It is never called by two threads at once.
using AssignmentVisitor = std::function<Next(std::span<const Value>)>;

/// The answer of `first`.
struct AssignmentResult {
    Status status = Status::no_solution;
    /// Meaningful only if solved.
    Assignment solution;
    Statistics statistics;
};

[[nodiscard]] AssignmentResult first(const Model& model, const Settings& settings = {});
CountResult for_each(const Model& model, const AssignmentVisitor& visit, const Settings& settings = {});
[[nodiscard]] CountResult count(const Model& model, const Settings& settings = {});
/// Draws uniformly and independently, until `visit` says stop or a limit is reached. Takes no shard or checkpoints.
CountResult sample(const Model& model, const AssignmentVisitor& visit, const Settings& settings = {});

/// A search that the caller pulls. It works only when it is asked for the next solution.
class Assignments {
public:
    Assignments(Assignments&& other) noexcept;
    Assignments& operator=(Assignments&& other) noexcept;
    ~Assignments();

    /// Nothing once there are no more, or a limit is reached.
    std::optional<Assignment> next();
    /// The solutions given so far. The status is `stopped` until it is known that there are no more.
    [[nodiscard]] CountResult result() const;

private:
    struct Puller;
    friend Assignments solutions(Model model, const Settings& settings);

    explicit Assignments(std::unique_ptr<Puller> puller);

    std::unique_ptr<Puller> puller_;
};

/// It keeps the model. A time limit runs from this call. Takes no checkpoints.
[[nodiscard]] Assignments solutions(Model model, const Settings& settings = {});

struct CostedAssignment {
    Cost cost = 0;
    Assignment values;
};

/// What `best` looks for in a model. The members are those of `Goal`.
struct ModelGoal {
    bool maximize = false;
    std::size_t top = 1;
    std::optional<Cost> better_than = {};
    std::function<void(const CostedAssignment&)> on_improvement = {};
};

/// The answer of `best`. The members are those of `BestResult`.
struct BestAssignments {
    Status status = Status::no_solution;
    std::vector<CostedAssignment> solutions;
    Cost bound = 0;
    Statistics statistics;
};

/// Takes no shard or checkpoints. Throws `Error` if `top` is 0.
[[nodiscard]] BestAssignments best(const Model& model, const ModelGoal& goal = {}, const Settings& settings = {});

/// The answer of `viable`.
struct ValuesResult {
    Status status = Status::no_solution;
    /// By variable, in ascending order. If stopped, those that are known to belong.
    std::vector<std::vector<Value>> values;
    /// By variable: if stopped, the others that may yet belong.
    std::vector<std::vector<Value>> undecided;
    Statistics statistics;
};

/// Finds the values that each variable has in at least one solution. Takes no shard or checkpoints.
[[nodiscard]] ValuesResult viable(const Model& model, const Settings& settings = {});

/// The answer of `why`.
struct ConflictResult {
    /// It is `stopped` only if a limit came before it was known whether there is a solution.
    Status status = Status::no_solution;
    /// Meaningful only if solved.
    Assignment solution;
    /// With no solution: constraints, in ascending order, that cannot all hold. None if a variable has no value.
    std::vector<Constraint> conflict;
    /// Whether each of them is known to be needed. Only a limit leaves that open.
    bool minimal = false;
    /// With no solution: their names, as lines for people. Its wording may change.
    std::string explanation;
    Statistics statistics;
};

/// Finds a solution, or else the reason that there is none. Takes no shard or checkpoints, and reports no progress.
[[nodiscard]] ConflictResult why(const Model& model, const Settings& settings = {});

}  // namespace dlx
