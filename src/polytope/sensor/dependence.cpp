// SPDX-License-Identifier: GPL-3.0-or-later
#include "polytope/sensor/dependence.hpp"

#include <pomgeo/base/error.hpp>
#include <pomgeo/base/generator.hpp>
#include <pomgeo/exact/matrix.hpp>

#include <flint/ulong_extras.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace pomgeo {
namespace {

// What elimination may hold beyond eight entries for each that it is given.
constexpr std::size_t most_filled = 2'000'000;

[[noreturn]] void refuse_fill() {
  throw InputError(fmt::format(
      "G is too large: the linear relations in this sensor fill a matrix of more than {} entries",
      most_filled));
}

// Gauss-Jordan elimination, until it has written `room` words.
class ExactElimination {
 public:
  ExactElimination(std::size_t room, const Deadline& deadline) : room_(room), deadline_(deadline) {}

  std::optional<std::vector<SparseRow>> reduce(const std::vector<SparseRow>& rows,
                                               std::size_t columns) {
    // [j] is the row that starts in column j. The shorter of two stays, to spread less.
    std::vector<SparseRow> leading(columns);
    for (SparseRow row : rows) {
      while (!row.empty()) {
        SparseRow& pivot = leading[row.front().index];
        if (pivot.empty() || row.size() < pivot.size()) std::swap(pivot, row);
        if (!row.empty() && !cancel(row, 0, pivot)) return std::nullopt;
      }
    }
    for (std::size_t j = columns; j-- > 0;) {
      SparseRow& row = leading[j];
      for (std::size_t t = row.size(); t-- > 0;) row[t].value /= row.front().value;
      for (std::size_t t = 1; t < row.size();) {
        const SparseRow& pivot = leading[row[t].index];
        if (pivot.empty())
          ++t;
        else if (!cancel(row, t, pivot))
          return std::nullopt;
      }
    }
    std::erase(leading, SparseRow{});
    return leading;
  }

 private:
  // Takes from the row the multiple of `pivot` that cancels its entry t. False if room ran out.
  bool cancel(SparseRow& row, std::size_t t, const SparseRow& pivot) {
    deadline_.check();
    const Rational factor = -row[t].value / pivot.front().value;
    SparseRow sum;
    sum.reserve(row.size() + pivot.size());
    auto old = row.begin();
    for (const auto& [j, x] : pivot) {
      for (; old != row.end() && old->index < j; ++old) sum.push_back(std::move(*old));
      Rational value = factor * x;
      if (old != row.end() && old->index == j) value += (old++)->value;
      written_ += mpz_size(value.get_num_mpz_t()) + mpz_size(value.get_den_mpz_t());
      if (value != 0) sum.push_back({j, std::move(value)});
    }
    std::move(old, row.end(), std::back_inserter(sum));
    row = std::move(sum);
    return written_ <= room_;
  }

  std::size_t room_;
  std::size_t written_ = 0;
  Deadline deadline_;
};

// Elimination modulo a prime, in any order that keeps the matrix sparse.
class ModularKernel {
 public:
  // Each row is scaled to integers first, so that the rank can only fall modulo the prime.
  ModularKernel(const std::vector<SparseRow>& rows, std::size_t columns)
      : rows_(rows.size()), rows_in_(columns), room_(most_filled + 8 * entry_count(rows)) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Integer scale = 1;
      for (const SparseEntry& item : rows[i]) scale = lcm(scale, item.value.get_den());
      for (const auto& [j, x] : rows[i])
        add(i, j, mpz_fdiv_ui(Rational(x * scale).get_num_mpz_t(), prime));
    }
    for (std::size_t j = 0; j < columns; ++j) by_height_.emplace(rows_in_[j].size(), j);
    while (!by_height_.empty()) eliminate(by_height_.extract(by_height_.begin()).value().second);
  }

  [[nodiscard]] std::size_t dimension() const { return rows_in_.size() - pivots_.size(); }

  /// Where a random vector of the kernel is not zero.
  [[nodiscard]] std::vector<bool> support() const {
    Generator generator(0);
    std::vector<Word> x(rows_in_.size());
    for (Word& value : x) value = generator.between(1, prime - 1);
    for (std::size_t k = pivots_.size(); k-- > 0;) {
      const auto [i, column] = pivots_[k];
      x[column] = 0;
      Word total = 0;
      for (const auto& [j, value] : rows_[i]) total = (total + times(value, x[j])) % prime;
      x[column] = times(prime - total, n_invmod(rows_[i].at(column), prime));
    }
    return {x.begin(), x.end()};
  }

 private:
  using Word = std::uint64_t;
  static constexpr Word prime = (Word{1} << 61U) - 1;

  static Word times(Word x, Word y) {
    return static_cast<Word>(static_cast<unsigned __int128>(x) * y % prime);
  }

  void add(std::size_t i, std::size_t j, Word amount) {
    const auto [place, is_new] = rows_[i].try_emplace(j, 0);
    if (is_new && room_-- == 0) refuse_fill();
    if (is_new) rows_in_[j].insert(i);
    place->second = (place->second + amount) % prime;
    if (place->second != 0) return;
    rows_[i].erase(place);
    rows_in_[j].erase(i);
  }

  void eliminate(std::size_t column) {
    if (rows_in_[column].empty()) return;
    const std::size_t pivot =
        std::ranges::min(rows_in_[column], {}, [&](std::size_t i) { return rows_[i].size(); });
    pivots_.emplace_back(pivot, column);
    const std::map<std::size_t, Word>& row = rows_[pivot];
    for (const auto& [j, value] : row) {
      by_height_.erase({rows_in_[j].size(), j});
      rows_in_[j].erase(pivot);
    }
    const Word scale = prime - n_invmod(row.at(column), prime);
    for (const std::size_t i : std::exchange(rows_in_[column], {})) {
      const Word factor = times(scale, rows_[i].at(column));
      for (const auto& [j, value] : row) add(i, j, times(factor, value));
    }
    for (const auto& [j, value] : row)
      if (j != column) by_height_.emplace(rows_in_[j].size(), j);
  }

  std::vector<std::map<std::size_t, Word>> rows_;
  /// [j] holds the rows that have column j and are no pivots yet.
  std::vector<std::set<std::size_t>> rows_in_;
  std::size_t room_;
  /// The columns that are still to do, after their numbers of such rows.
  std::set<std::pair<std::size_t, std::size_t>> by_height_;
  std::vector<std::pair<std::size_t, std::size_t>> pivots_;
};

bool is_small_or_dense(const std::vector<SparseRow>& rows, std::size_t columns) {
  return rows.size() * columns <= 1000 + 8 * entry_count(rows);
}

}  // namespace

std::vector<SparseRow> sparse_echelon(std::vector<SparseRow> rows, std::size_t columns,
                                      const Deadline& deadline) {
  std::erase(rows, SparseRow{});
  if (!is_small_or_dense(rows, columns)) {
    const std::size_t room = most_filled + 8 * entry_count(rows);
    if (auto reduced = ExactElimination(2 * room, deadline).reduce(rows, columns))
      return std::move(*reduced);
    if (rows.size() * columns > room) refuse_fill();
  }
  Matrix whole;
  for (const SparseRow& row : rows) whole.push_back(dense(row, columns));
  rows.clear();
  for (const Vector& row : echelon(whole).rows) rows.push_back(sparse(row));
  return rows;
}

// The kernel modulo a prime only suggests the columns. Its dimension is at least the true one, so
// an exact kernel of that dimension on those columns is the whole kernel.
std::vector<SparseRow> dependences(const std::vector<SparseRow>& rows, std::size_t columns) {
  if (is_small_or_dense(rows, columns)) return sparse_echelon(rows, columns);
  const ModularKernel kernel(rows, columns);
  const std::vector<bool> is_suspect = kernel.support();
  Indices suspects;
  for (std::size_t j = 0; j < columns; ++j)
    if (is_suspect[j]) suspects.push_back(j);
  std::vector<SparseRow> part = entries_at(transposed(rows, columns), suspects);
  part = sparse_echelon(transposed(part, rows.size()), suspects.size());
  if (suspects.size() - part.size() < kernel.dimension()) return sparse_echelon(rows, columns);
  for (SparseRow& row : part)
    for (SparseEntry& item : row) item.index = suspects[item.index];
  return part;
}

}  // namespace pomgeo
