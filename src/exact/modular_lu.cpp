// SPDX-License-Identifier: GPL-3.0-or-later
#include "exact/modular_lu.hpp"

#include <flint/ulong_extras.h>

#include <algorithm>
#include <queue>
#include <utility>

namespace pomgeo::modular {
namespace {

using Wide = unsigned __int128;

Residue times(Residue x, Residue y, Residue prime) {
  return static_cast<Residue>(Wide{x} * y % prime);
}

Residue minus(Residue x, Residue y, Residue prime) { return x >= y ? x - y : x + prime - y; }

// start - the sum of product(i) for i below count, with one division for 254 products.
Residue less_products(Residue start, std::size_t count, Residue prime, auto product) {
  for (std::size_t i = 0; i < count;) {
    const std::size_t end = std::min(count, i + 254);
    Wide even = 0;
    Wide odd = 0;
    for (; i + 1 < end; i += 2) {
      even += product(i);
      odd += product(i + 1);
    }
    if (i < end) even += product(i++);
    start = minus(start, static_cast<Residue>((even + odd) % prime), prime);
  }
  return start;
}

Residue less_dot(Residue start, const Residue* x, const Residue* y, std::size_t count,
                 Residue prime) {
  return less_products(start, count, prime, [=](std::size_t i) { return Wide{x[i]} * y[i]; });
}

Residue less_dot(Residue start, const Row& row, const std::vector<Residue>& x, Residue prime) {
  return less_products(start, row.size(), prime,
                       [&](std::size_t i) { return Wide{row[i].value} * x[row[i].column]; });
}

// Removes a column from a row and returns its entry.
Residue take_entry(Row& row, std::size_t column) {
  const auto found = std::ranges::lower_bound(row, column, {}, &Term::column);
  if (found == row.end() || found->column != column) return 0;
  const Residue value = found->value;
  row.erase(found);
  return value;
}

}  // namespace

class Factors::Eliminator {
 public:
  explicit Eliminator(Factors& factors)
      : factors_(factors),
        rows_(factors.upper_),
        rows_in_(rows_.size()),
        height_(rows_.size()),
        done_(rows_.size()) {
    for (const Row& row : rows_)
      for (const Term& term : row) ++height_[term.column];
    for (const Row& row : rows_) entries_ += row.size();
    free_entries_ = 4 * entries_;
    for (std::size_t k = 0; k < rows_.size(); ++k) offer(k);
  }

  void run(const Budget& budget) {
    take_sparse_pivots(budget);
    const std::size_t core = rows_.size() - factors_.pivots_.size();
    // The core's own entries are counted twice, as they are held twice while it is gathered.
    require_room(entries_ + core * core, budget);
  }

 private:
  using Offer = std::pair<std::size_t, std::size_t>;

  void require_room(std::size_t entries, const Budget& budget) const {
    if (entries > free_entries_ && entries - free_entries_ > budget.fill) throw TooLarge();
  }

  void take_sparse_pivots(const Budget& budget) {
    if (queue_.empty() || is_dense(queue_.top().first)) return;
    for (std::size_t i = 0; i < rows_.size(); ++i)
      for (const Term& term : rows_[i]) rows_in_[term.column].push_back(i);
    while (!queue_.empty()) {
      const auto [cost, k] = queue_.top();
      queue_.pop();
      if (done_[k] || cost != fill_of(k)) continue;
      if (is_dense(cost)) return;
      budget.check();
      require_room(entries_ + cost, budget);
      const auto pivot = std::ranges::lower_bound(rows_[k], k, {}, &Term::column);
      if (pivot != rows_[k].end() && pivot->column == k && pivot->value != 0) eliminate(k);
    }
  }

  [[nodiscard]] std::size_t fill_of(std::size_t k) const { return rows_[k].size() * height_[k]; }
  [[nodiscard]] bool is_dense(std::size_t fill) const {
    const std::size_t left = rows_.size() - factors_.pivots_.size();
    return 16 * fill >= left * left;
  }
  void offer(std::size_t k) { queue_.emplace(fill_of(k), k); }

  void eliminate(std::size_t k) {
    const Residue inverse = n_invmod(take_entry(rows_[k], k), factors_.prime_);
    factors_.pivots_.push_back({k, inverse});
    done_[k] = true;
    for (const std::size_t i : std::exchange(rows_in_[k], {})) {
      if (done_[i]) continue;
      const Residue factor = times(take_entry(rows_[i], k), inverse, factors_.prime_);
      factors_.lower_[i].push_back({k, factor});
      subtract(i, factor, rows_[k]);
      offer(i);
    }
    for (const Term& term : rows_[k]) {
      --height_[term.column];
      offer(term.column);
    }
  }

  // An entry that cancels stays as a zero, so that `rows_in_` never lists a row twice.
  void subtract(std::size_t i, Residue factor, const Row& pivot_row) {
    const Residue prime = factors_.prime_;
    merged_.clear();
    auto old = rows_[i].cbegin();
    const auto end = rows_[i].cend();
    for (const auto& [column, value] : pivot_row) {
      for (; old != end && old->column < column; ++old) merged_.push_back(*old);
      Residue before = 0;
      if (old != end && old->column == column) {
        before = (old++)->value;
      } else {
        rows_in_[column].push_back(i);
        ++height_[column];
        ++entries_;
      }
      merged_.push_back({column, minus(before, times(factor, value, prime), prime)});
    }
    merged_.insert(merged_.end(), old, end);
    rows_[i] = merged_;
  }

  Factors& factors_;
  std::vector<Row>& rows_;
  std::vector<std::vector<std::size_t>> rows_in_;
  std::vector<std::size_t> height_;
  std::vector<bool> done_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
  Row merged_;
  std::size_t entries_ = 0;
  std::size_t free_entries_ = 0;
};

std::optional<Factors> Factors::of(std::vector<Row> rows, Residue prime, const Budget& budget) {
  Factors factors;
  factors.prime_ = prime;
  factors.lower_.resize(rows.size());
  factors.upper_ = std::move(rows);
  Eliminator(factors).run(budget);
  factors.gather_core(budget);
  if (!factors.factor_core(budget)) return std::nullopt;
  return factors;
}

void Factors::gather_core(const Budget& budget) {
  std::vector<std::size_t> place(upper_.size());
  for (const Pivot& pivot : pivots_) place[pivot.index] = SIZE_MAX;
  for (std::size_t k = 0; k < place.size(); ++k) {
    if (place[k] == SIZE_MAX) continue;
    place[k] = core_columns_.size();
    core_columns_.push_back(k);
  }
  core_rows_ = core_columns_;
  for (const std::size_t i : core_rows_) {
    budget.check();
    std::vector<Residue>& row = core_.emplace_back(core_rows_.size());
    for (const Term& term : std::exchange(upper_[i], {})) row[place[term.column]] = term.value;
  }
}

// Doolittle's order makes each entry one dot product.
bool Factors::factor_core(const Budget& budget) {
  const std::size_t size = core_.size();
  std::vector<std::vector<Residue>> columns(size);
  for (std::size_t k = 0; k < size; ++k) {
    budget.check();
    const auto update = [&](std::size_t i, std::size_t j) {
      core_[i][j] = less_dot(core_[i][j], core_[i].data(), columns[j].data(), k, prime_);
    };
    for (std::size_t i = k; i < size; ++i) update(i, k);
    std::size_t pivot = k;
    while (pivot < size && core_[pivot][k] == 0) ++pivot;
    if (pivot == size) return false;
    std::swap(core_[k], core_[pivot]);
    std::swap(core_rows_[k], core_rows_[pivot]);
    core_[k][k] = n_invmod(core_[k][k], prime_);
    for (std::size_t j = k + 1; j < size; ++j) {
      core_[j][k] = times(core_[j][k], core_[k][k], prime_);
      update(k, j);
      columns[j].push_back(core_[k][j]);
    }
  }
  return true;
}

void Factors::solve(std::vector<Residue>& b) const {
  for (const auto& [k, inverse] : pivots_) b[k] = less_dot(b[k], lower_[k], b, prime_);
  const std::size_t size = core_.size();
  std::vector<Residue> y(size);
  for (std::size_t i = 0; i < size; ++i) {
    const Residue rest = less_dot(b[core_rows_[i]], lower_[core_rows_[i]], b, prime_);
    y[i] = less_dot(rest, core_[i].data(), y.data(), i, prime_);
  }
  for (std::size_t i = size; i-- > 0;) {
    const Residue rest =
        less_dot(y[i], core_[i].data() + i + 1, y.data() + i + 1, size - i - 1, prime_);
    b[core_columns_[i]] = y[i] = times(rest, core_[i][i], prime_);
  }
  for (std::size_t i = pivots_.size(); i-- > 0;) {
    const auto [k, inverse] = pivots_[i];
    b[k] = times(less_dot(b[k], upper_[k], b, prime_), inverse, prime_);
  }
}

}  // namespace pomgeo::modular
