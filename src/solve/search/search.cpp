// SPDX-License-Identifier: GPL-3.0-or-later
#include "solve/search/search.hpp"

#include <pomgeo/base/limits.hpp>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "solve/presolve/presolve.hpp"

namespace pomgeo::solver {
namespace {

constexpr std::size_t most_heap_bytes = std::size_t{250} << 20U;
constexpr std::size_t most_proof_bytes = limits::file_bytes * 3 / 4;
constexpr double effort_of_exact_bound = 50;

bool has_lower_bound(const std::unique_ptr<Node>& x, const std::unique_ptr<Node>& y) {
  return x->bound < y->bound;
}

// Each thread has its own factors, so a large model gets fewer threads.
int thread_count(std::size_t wanted, const Problem& problem) {
  const std::size_t thread_bytes =
      64 * (problem.before.items.size() + problem.after.items.size() + problem.slot_row.size());
  const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
  return static_cast<int>(
      std::min({wanted == 0 ? cores : wanted, cores, 1 + most_heap_bytes / thread_bytes}));
}

Guess best_of_starts(const Problem& problem, std::size_t random_starts, std::uint64_t seed,
                     const Deadline& deadline) {
  const Rounding upward(FE_UPWARD);
  Ascent ascent(problem);
  Generator generator(seed);
  Guess best = ascent.climb(Doubles(problem.variable_count(), 0.0), deadline);
  for (std::size_t i = 0; i < random_starts && !deadline.expired(); ++i) {
    Guess next = ascent.climb(ascent.random_point(generator), deadline);
    if (next.level > best.level) best = std::move(next);
  }
  return best;
}

}  // namespace

/// A dive from one node.
struct Search::Task {
  Nodes waiting;
  std::uint64_t number = 0;
  Nodes left{};
  Nodes stuck{};
  Guess best{};
  std::size_t examined = 0;
  std::size_t exact_bounds = 0;
  std::size_t proof_bytes = 0;
};

Search::Search(const Pomdp& model, const Scale& scale, const SolveOptions& options, Rules rules,
               Incumbent& incumbent)
    : model_(model),
      scale_(scale),
      options_(options),
      rules_(std::move(rules)),
      incumbent_(incumbent) {}

void Search::add_face(const Support& face, Proof* proof) {
  if (faces_.contains(face)) return;
  Reductions reductions = options_.max_stochasticity ? Reductions::single_actions : Reductions::all;
  if (rules_.keep_ties) reductions = Reductions::copies;
  for (ReducedFace& reduced :
       presolve(model_, scale_, {face, proof}, reductions, options_.deadline)) {
    if (!faces_.insert(reduced.face).second && proof == nullptr) continue;
    const Problem& problem = problems_.emplace_back(
        model_, std::move(reduced.face), scale_, options_.assume_theorems && !rules_.keep_ties,
        options_.max_stochasticity.value_or(SIZE_MAX), options_.deadline);
    Proof* root = reduced.proof != nullptr ? reduced.proof->add_part() : nullptr;
    if (root != nullptr) (proofs_[&problem] = root)->add("search");
    const std::size_t starts =
        problems_.size() == 1 ? std::min<std::size_t>(problem.dimension(), 3) : 0;
    const Deadline share = options_.deadline.within(options_.deadline.seconds_left() / 2);
    incumbent_.offer(best_of_starts(problem, starts, options_.seed, share), options_.deadline);
    reopen(std::make_unique<Node>(problem, root));
  }
  faces_.insert(face);
}

Goal Search::goal(double tolerance) {
  const double level = std::max(incumbent_.estimate(), 0.0);
  // The margins leave room for the error of the estimate.
  const double wanted = rules_.gap ? level + 0.9 * scale_.allowance(*rules_.gap, level).get_d()
                                   : level - 0x1p-40 * level - 0x1p-500;
  cutoff_ = std::max(cutoff_, wanted);
  return {level, cutoff_, std::max(cutoff_, level + tolerance * level)};
}

void Search::reopen(std::unique_ptr<Node> node) {
  heap_bytes_ += node->bytes();
  heap_.push_back(std::move(node));
  std::ranges::push_heap(heap_, has_lower_bound);
}

std::unique_ptr<Node> Search::next_node(double enough) {
  std::unique_ptr<Node> node;
  if (!stack_.empty()) {
    node = std::move(stack_.back());
    stack_.pop_back();
  } else if (!heap_.empty() && heap_.front()->bound > enough) {
    std::ranges::pop_heap(heap_, has_lower_bound);
    node = std::move(heap_.back());
    heap_.pop_back();
    heap_bytes_ -= node->bytes();
  }
  return node;
}

void Search::explore(Task& task, const Goal& goal, std::size_t budget) const {
  const Rounding upward(FE_UPWARD);
  const Problem& problem = *task.waiting.front()->problem;
  Explorer explorer(problem, scale_);
  Guess start{&problem, {}, goal.incumbent + 0x1p-40 * goal.incumbent};
  for (; task.examined < budget && !task.waiting.empty() && !options_.deadline.expired();
       ++task.examined) {
    std::unique_ptr<Node> node = std::move(task.waiting.back());
    task.waiting.pop_back();
    if (node->bound <= goal.cutoff) continue;
    const Outcome outcome = explorer.examine(*node, goal, options_.deadline);
    if (node->proof != nullptr) task.proof_bytes += node->proof->bytes();
    if (explorer.centre_level() > start.level)
      start = {&problem, explorer.centre(), explorer.centre_level()};
    if (outcome == Outcome::closed) continue;
    if (outcome != Outcome::cut) {
      (outcome == Outcome::stuck ? task.stuck : task.left).push_back(std::move(node));
      continue;
    }

    auto above = std::make_unique<Node>(*node);
    explorer.cut().keep_below(node->region);
    explorer.cut().keep_above(above->region);
    if (Proof* whole = node->proof) {
      whole->add_cut("split", problem, explorer.cut());
      node->proof = whole->add_part();
      above->proof = whole->add_part();
    }
    task.waiting.push_back(std::move(node));
    task.waiting.push_back(std::move(above));
  }
  task.exact_bounds = explorer.exact_bound_count();

  // Climb from a centre that beats the incumbent, and now and then from the relaxation's policy.
  const std::uint64_t period = task.number < 64 ? 8 : 32;
  if (start.point.empty() && task.number % period == 0) start.point = explorer.hint();
  if (!start.point.empty()) task.best = Ascent(problem).climb(start.point, options_.deadline);
}

void Search::merge(Task& task) {
  node_count_ += task.examined;
  effort_ += static_cast<double>(task.examined) +
             effort_of_exact_bound * static_cast<double>(task.exact_bounds);
  met_rival_classes_ = met_rival_classes_ || task.exact_bounds > 0;
  proof_bytes_ += task.proof_bytes;
  incumbent_.offer(task.best, options_.deadline);
  for (auto& node : task.stuck) stuck_.push_back(std::move(node));
  for (auto& node : task.left) reopen(std::move(node));
  for (auto& node : task.waiting) {
    if (heap_bytes_ < most_heap_bytes) {
      reopen(std::move(node));
    } else {
      stack_.push_back(std::move(node));
    }
  }
}

bool Search::run(double tolerance, double effort) {
  const double last_effort = effort_ + effort;
  std::optional<tbb::task_arena> arena;
  while (true) {
    const Goal now = goal(tolerance);
    // Rounds grow with the search, so that a small one never starts a thread.
    const std::size_t width = std::clamp<std::size_t>(node_count_ / 32, 1, 256);
    const std::size_t budget = std::clamp<std::size_t>(node_count_ / 16384, 1, 8);
    // Nodes that are set aside cannot be dived into, so they may fill the memory.
    const bool stopped = options_.deadline.expired() || effort_ >= last_effort || is_proof_full() ||
                         heap_bytes_ > 2 * most_heap_bytes;
    if (stopped) return stack_.empty() && (heap_.empty() || heap_.front()->bound <= now.enough);
    std::vector<Task> tasks;
    while (tasks.size() < width) {
      std::unique_ptr<Node> node = next_node(now.enough);
      if (!node) break;
      tasks.push_back({{}, task_count_++});
      tasks.back().waiting.push_back(std::move(node));
    }
    if (tasks.empty()) return true;

    const auto work = [&](std::size_t i) { explore(tasks[i], now, budget); };
    if (options_.threads == 1 || tasks.size() == 1) {
      for (std::size_t i = 0; i < tasks.size(); ++i) work(i);
    } else {
      if (!arena) arena.emplace(thread_count(options_.threads, problems_.front()));
      arena->execute([&] {
        tbb::parallel_for(std::size_t{0}, tasks.size(), work, tbb::simple_partitioner());
      });
    }
    for (Task& task : tasks) merge(task);
    report_progress(false);
  }
}

void Search::report_progress(bool finishing) {
  constexpr double interval = 0.2;
  if (!options_.on_progress || (!finishing && Deadline::now() < reported_ + interval)) return;
  reported_ = Deadline::now();
  options_.on_progress({scale_.value_of(Rational(incumbent_.estimate())).get_d(),
                        scale_.value_of(Rational(bound())).get_d(), node_count_,
                        reported_ - started_, finishing});
}

Nodes Search::take_open() {
  Nodes open;
  for (Nodes* nodes : {&heap_, &stack_, &stuck_}) {
    for (auto& node : *nodes)
      if (node->bound > cutoff_) open.push_back(std::move(node));
    nodes->clear();
  }
  heap_bytes_ = 0;
  return open;
}

bool Search::is_proof_full() const { return proof_bytes_ > most_proof_bytes; }

double Search::bound() const {
  double highest = heap_.empty() ? cutoff_ : std::max(cutoff_, heap_.front()->bound);
  for (const Nodes* nodes : {&stack_, &stuck_})
    for (const auto& node : *nodes) highest = std::max(highest, node->bound);
  return highest;
}

}  // namespace pomgeo::solver
