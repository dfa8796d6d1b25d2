"""What a parameter's name says that it is for."""

import re
from collections.abc import Mapping
from enum import Enum


class Role(Enum):
    """The value is how a report writes the argument."""

    X = "X"
    Y = "y"
    K = "k"
    ITERATIONS = "n_iter"
    CENTERS = "centers"
    WEIGHTS = "weights"
    COVARIANCES = "covariances"
    VARIANCES = "variances"
    ROWS = "len(X)"
    COLUMNS = "X.shape[1]"
    ZEROS = "zeros(d)"
    ZEROS_WITH_BIAS = "zeros(d + 1)"
    GENERATOR = "rng"
    RANDOM_STATE = "RandomState(seed)"
    SEED = "seed"
    RATE = "rate"
    TOLERANCE = "tolerance"
    RESTARTS = "restarts"
    DISPLAY = "display"
    DISTANCE = "distance"
    METHOD = "method"
    ZERO = "zero"


# From a pattern for a whole name in snake case to the roles that it may have. The first that fits counts.
Names = Mapping[str, tuple[Role, ...]]

COUNT = r"(n|num|no|nb|nr|number|numb|total)_?(of_)?"
FIRST = r"(init|initial|start|starting|old|current|prev)_?"
CLUSTERS = r"(k|c|clust\w*|cent\w*|comp\w*|class\w*|means|groups?|gauss\w*|mix\w*|dist\w*|seeds|modes)"

COMMON: Names = {
    r"(\w+_)?(verbose|plot\w*|show\w*|visuali[sz]\w*|print\w*|display\w*|debug|animat\w*|draw|save)(_\w+)?": (
        Role.DISPLAY,
    ),
    r"rng|(random_)?gen(erator)?|prng|rand(om)?|rs": (Role.GENERATOR, Role.RANDOM_STATE),
    r"(\w+_)?(seed|random_state|rand_state)": (Role.SEED, Role.RANDOM_STATE),
    rf"{COUNT}(inits?|restarts?|runs|trials|repeats|attempts|starts)|restarts|attempts": (Role.RESTARTS,),
    r"\w*(no_change|patience|interval|every)\w*": (),
    rf"\w*(iter|itr|epoc|passes|round|loops)\w*|({COUNT}|max_?)(its?|steps?|t|times)|steps|its?|t": (
        Role.ITERATIONS,
    ),
    rf"{COUNT}(features?|dims?|dimensions?|inputs?|attributes|cols|columns)|d|dims?|dimensions?"
    r"|(input|feature)_?(size|dim|length|len|count)": (Role.COLUMNS,),
    rf"{COUNT}(samples|points|examples|rows|data)": (Role.ROWS,),
    r"\w*(tol|tolerance|thresh\w*|eps|epsilon|precision)|(tol|conv|stop|min_(delta|change|diff))\w*|delta": (
        Role.TOLERANCE,
    ),
    r"(y|ys|labels?|targets?|outputs?|desired\w*)(_?(train\w*|true|data|test|val))?"
    r"|(train\w*|true|test|class|data|expected)_?(y|labels?|targets?|outputs?)|\w+_y": (Role.Y,),
    r"(x|xs|data|data_?(set|points?|mat\w*|arr\w*|list|frame)|df|points?|pts|samples?|features?|inputs?)"
    r"(_?(train\w*|data|test|val|in|matrix|array|list|vectors?))?|(train\w*|test|input)_?(x|data|set|inputs?"
    r"|features|samples|points)|train|matrix|mat|obs|observations|examples|instances|vectors|\w+_x"
    r"|(data|csv|input)?_?(file|path|csv)_?(name|path)?": (Role.X,),
    r"dist\w*|metric|\w*_(dist\w*|metric)": (Role.DISTANCE,),
}

CLUSTERING: Names = {
    rf"k|k_?(val\w*|clusters|num|means)|{COUNT}{CLUSTERS}|{CLUSTERS}(_?count|_?num\w*|_n)": (Role.K,),
    r"clusters?|components?|classes|groups": (Role.K, Role.CENTERS),
    rf"({FIRST})?(cluster_)?(cent\w*|c|mus?|means?|prototypes)(_?(0|init\w*|start))?|init\w*(points|guess)"
    r"|init|initial|start|seeds": (Role.CENTERS, Role.K),
    r"(init\w*_)?(method|mode|strategy|type)|initiali[sz]\w*": (Role.METHOD,),
}


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower().strip("_")


def roles_of(name: str, *tables: Names) -> tuple[Role, ...] | None:
    """None for a name that says nothing."""
    plain = snake_case(name)
    entries = (entry for table in (*tables, COMMON) for entry in table.items())
    return next((roles for pattern, roles in entries if re.fullmatch(pattern, plain)), None)
