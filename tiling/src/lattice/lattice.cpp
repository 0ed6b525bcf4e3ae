#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {

const Lattice* find_lattice(std::string_view name) {
    for (const Lattice* lattice : {&square_lattice(), &hexagonal_lattice(), &triangular_lattice()}) {
        if (lattice->name == name) return lattice;
    }
    return nullptr;
}

Shape box(Point size) {
    Shape points;
    for (int z = 0; z < size[layer]; ++z) {
        for (int y = 0; y < size[row]; ++y) {
            for (int x = 0; x < size[column]; ++x) points.push_back({z, y, x});
        }
    }
    return points;
}

void add_run(Shape& shape, int at_row, int first, int last, int stride) {
    for (int x = first; x <= last; x += stride) shape.push_back({0, at_row, x});
}

std::vector<Motion> sixfold_motions(Point (*turn)(Point)) {
    std::vector<Motion> motions;
    for (int sixths = 0; sixths < 6; ++sixths) {
        for (const bool mirrors : {false, true}) {
            const auto map = [=](Point point) {
                if (mirrors) point[column] = -point[column];
                for (int i = 0; i < sixths; ++i) point = turn(point);
                return point;
            };
            motions.push_back({map, sixths > 0, mirrors});
        }
    }
    return motions;
}

}  // namespace dlx::tiling::detail
