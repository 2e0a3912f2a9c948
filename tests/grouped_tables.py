"""Made-up tables whose rows are not separate cases, and others whose true figures on new rows are known."""

import numpy as np
import pandas as pd


def coin_tosses(seed=0):
    """Noise, with each of 120 rows four times."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(120, 4)).round(3)).add_prefix("n")
    frame["outcome"] = random.choice(["yes", "no"], 120)
    return pd.concat([frame] * 4).sample(frac=1, random_state=seed).reset_index(drop=True)


def customers(seed=0, effect=0.0):
    """200 customers over six months. Plan a raises the chance of churn by `effect` over plan b."""
    random = np.random.default_rng(seed)
    plan = random.choice(["a", "b"], 200)
    churn = random.random(200) < np.where(plan == "a", 0.5 + effect / 2, 0.5 - effect / 2)
    own = {"age": random.integers(20, 70, 200), "income": random.integers(20, 120, 200) * 1000, "plan": plan}
    return pd.DataFrame(
        {
            "customer_id": [f"C{number // 6:03}" for number in range(1200)],
            "month": np.arange(1200) % 6 + 1,
            **{name: values.repeat(6) for name, values in own.items()},
            "calls": random.integers(0, 10, 1200),
            "churn": np.where(churn, "yes", "no").repeat(6),
        }
    )


def sales(trend, seed=0):
    """Daily sales that rise by `trend` a day, with noise of standard deviation 10."""
    random = np.random.default_rng(seed)
    store = random.choice(["A", "B", "C"], 1000)
    amounts = 100 + 15 * (store == "B") + trend * np.arange(1000) + random.normal(0, 10, 1000)
    return pd.DataFrame({"date": pd.date_range("2023-01-01", periods=1000), "store": store, "sales": amounts.round(1)})


def rare_response(seed=0, rows=5000):
    """A tenth of the rows respond in 35% of cases, and the rest in 3%."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({"visits": random.random(rows).round(4), "noise": random.normal(size=rows).round(3)})
    responds = random.random(rows) < np.where(frame["visits"] > 0.9, 0.35, 0.03)
    return frame.assign(response=np.where(responds, "yes", "no"))
