//! Converts an engine to the snapshot format.

use serde::de::IgnoredAny;
use serde::{Serialize, Serializer};

use super::format::*;
use crate::contact::{Cluster, ClusterKind};
use crate::crowd::WarmContact;
use crate::engine::{Engine, State};
use crate::model::{
    Balls, BodyId, Burst, Contact, ContactSet, Dissipated, DistanceJoint, JointId, MotionMode, OrderFreeSum,
    Spring, VirialSums, Virials,
};
use crate::scene::Scene;

/// Saves the engine's part of a snapshot. The scene, the view and the changes are left empty.
pub fn save(engine: &Engine) -> SavedWorld {
    save_with(engine, BallList(engine.state().balls()).iter().collect())
}

/// Like [`save`], but the list of balls is generated while it is written.
pub fn save_lazily(engine: &Engine) -> SavedWorld<BallList<'_>> {
    save_with(engine, BallList(engine.state().balls()))
}

pub struct BallList<'a>(&'a Balls);

impl BallList<'_> {
    fn iter(&self) -> impl Iterator<Item = SavedBall> {
        let balls = self.0;
        balls.handles_with_sides().map(|ball| {
            let path = balls.path(ball);
            let sizes = SavedSizes(balls.first_radius(ball), balls.mass(ball), IgnoredAny);
            (sizes, path.start.parts(), path.position.into(), path.velocity.into())
        })
    }
}

impl Serialize for BallList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

fn save_with<List>(engine: &Engine, list: List) -> SavedWorld<List> {
    let state @ State { account, crowd, .. } = engine.state();
    let (audit, balls) = (engine.audit(), state.balls());
    let surfaces = &state.rules.fixtures.surfaces;
    let solid: &[usize] = &surfaces.solid().collect::<Vec<_>>();
    let all = || balls.handles_with_sides().enumerate();
    let numbers_where = |is: fn(&Balls, usize) -> bool| {
        all().filter(|&(_, ball)| is(balls, ball)).map(|(index, _)| index).collect()
    };
    let member = |(index, ball): (usize, usize)| {
        let (Some(MotionMode::Stepped(state)), path) = (balls.mode(ball), balls.path(ball)) else {
            return None;
        };
        let vectors = vec![state.velocity.into(), state.acceleration.into()];
        let waits = [state.idle_steps, state.quiet_time];
        Some((index, path.end.parts(), path.acceleration.into(), vectors, waits))
    };
    let warm = |&WarmContact { ball, other, force }: &WarmContact| SavedWarmContact {
        ball: balls.rank(ball),
        other: body(other, balls, solid),
        force: force.normal,
        traction: force.friction,
        resistance: force.resistance,
        rolling: force.rolling,
    };
    let turned =
        all().filter(|&(_, ball)| !balls.rotation(ball).is_none()).last().map_or(0, |(index, _)| index + 1);

    let VirialSums { pair, obstacle, sides, side_work, .. } = &account.virials;
    let cluster = |cluster: &Cluster| set(&cluster.set, cluster.length, cluster.kind, balls, solid);
    let sliding = balls.handles().filter_map(|ball| Cluster::of_sliding(balls, ball)).map(|it| cluster(&it));
    let unfinished = |unfinished| set(unfinished, 0.0, ClusterKind::Straight, balls, solid);
    let sums = [&balls.kinetic_integral, pair, obstacle, sides, side_work, &account.side_heat];
    let force = |(index, ball)| balls.applied.on(ball).map(|it| (index, it.force.into(), it.origin.into()));
    let solid_since = solid.iter().map(|&surface| surfaces[surface].solid_since.parts()).enumerate();
    let event_costs = all().map(|(index, ball)| (index, balls.motions()[ball].event_cost));
    SavedWorld {
        time: state.now.parts(),
        impacts: account.impacts,
        ball_seconds_offset: account.ball_seconds_offset,
        account: Some(SavedAccount {
            work: account.work,
            since: account.since,
            earlier_pressure: account.earlier_pressure,
            kinetic: balls.closed_kinetic_integral().into(),
            virials: virials(account.virials.total()),
            sums: Some(sums.map(sum)),
        }),
        losses: Some(SavedLosses {
            dissipated: sum(&account.dissipated),
            in_step: crowd.statistics.dissipated.map(Dissipated::parts),
            unexplained: audit.unexplained,
            most_kinetic_energy: audit.most_kinetic_energy,
            unchecked: state.unchecked_steps,
            has_warned: audit.has_warned,
        }),
        smallest_radius: Some(state.rules.smallest_radius).filter(|radius| radius.is_finite()),
        balls: list,
        rotations: balls.handles_with_sides().take(turned).map(|ball| *balls.rotation(ball)).collect(),
        images: balls.images.iter().map(|(&ball, &image)| (balls.rank(ball), image.into())).collect(),
        forces: all().filter_map(force).collect(),
        drags: all()
            .map(|(index, ball)| (index, balls.drags.stated_by(ball)))
            .filter(|it| it.1 != [None; 2])
            .collect(),
        solid_since: solid_since.filter(|&(_, time)| time != [0.0; 2]).collect(),
        event_costs: event_costs.filter(|&(_, cost)| cost > 0.0).collect(),
        held: numbers_where(Balls::is_held),
        halted: numbers_where(Balls::is_halted),
        clusters: state.clusters.iter().map(cluster).chain(sliding).collect(),
        unfinished: state.unfinished.as_ref().map(unfinished),
        crowd: SavedCrowd {
            members: crowd.members.iter().map(|&ball| balls.rank(ball)).collect(),
            contacts: crowd.contacts.iter().map(warm).collect(),
            start: crowd.start.parts(),
            end: crowd.end.parts(),
            length: crowd.length,
            statistics: SavedStatistics {
                balls: crowd.statistics.balls,
                impacts: crowd.statistics.impacts,
                virials: virials(crowd.statistics.virials),
            },
            is_disturbed: crowd.is_disturbed,
            ball_seconds: crowd.ball_seconds,
            lift: crowd.settling.lift,
            noisy_steps: crowd.settling.noisy_steps,
        },
        ramp: balls.ramp,
        members: all().filter_map(member).collect(),
        joints: joints(balls, &engine.bursts()),
        driving: super::driving::save(engine).map(Box::new),
        machines: super::machines::save(state).map(Box::new),
        scene: Scene::default(),
        view: Default::default(),
        changes: SavedChanges::default(),
        initial_energy: audit.initial_energy,
        virial: 0.0,
    }
}

fn joints(balls: &Balls, bursts: &[Burst]) -> SavedJoints {
    let index = |ball: usize| balls.rank(ball);
    let joint = |(id, joint): (JointId, &DistanceJoint)| SavedJoint {
        id,
        ball: index(joint.ball),
        far_ball: joint.far_ball().map(index),
        anchor: joint.far_end.point().unwrap_or_default().into(),
        pulleys: joint.pulleys.map(|pulleys| pulleys.map(Into::into)),
        length: joint.length,
        restitution: joint.restitution,
    };
    let spring = |(number, &Spring { ball, far_end, law }): (usize, &Spring)| SavedSpring {
        index: number,
        ball: index(ball),
        far_ball: far_end.ball().map(index),
        anchor: far_end.point().unwrap_or_default().into(),
        law: [law.length, law.stiffness, law.damping],
    };
    let burst = |burst: &Burst| {
        (burst.index, burst.time, burst.balls.iter().copied().map(index).collect(), burst.energy)
    };
    SavedJoints {
        sticky: balls.handles().filter(|&ball| balls.joints.is_sticky(ball)).map(index).collect(),
        welds: balls.joints.welds.pairs().map(|pair| pair.map(index)).collect(),
        distance_joints: balls.joints.distance_joints().map(joint).collect(),
        springs: balls.joints.springs.iter().map(spring).collect(),
        bursts: bursts.iter().map(burst).collect(),
    }
}

pub(super) fn sum(sum: &OrderFreeSum) -> SavedSum {
    sum.bins().map(|(bin, units)| (bin, units.map(|units| ((units >> 64) as i64, units as u64)))).collect()
}

fn virials(virials: Virials) -> SavedVirials {
    [virials.pair.to_cols_array(), virials.obstacle.to_cols_array(), virials.sides]
}

/// Converts a body's id to its number in the snapshot. `solid` has the indices of the solid surfaces, in order.
fn body(id: BodyId, balls: &Balls, solid: &[usize]) -> BodyId {
    match id {
        BodyId::Surface(surface) => BodyId::Surface(solid.partition_point(|&other| other < surface)),
        _ => id.renumbered(|ball| balls.rank(ball)),
    }
}

fn set(set: &ContactSet, length: f64, kind: ClusterKind, balls: &Balls, solid: &[usize]) -> SavedSet {
    let ball = |(member, &ball): (usize, &usize)| {
        let acceleration = set.accelerations[member];
        (balls.rank(ball), acceleration.linear.into(), [set.velocities[member].rim, acceleration.rim])
    };
    let contact = |c: &Contact| SavedContact {
        places: (c.a, Some(c.b).filter(|&b| b < set.len())),
        other: body(set.other(c), balls, solid),
        force: c.force.normal,
        traction: c.force.friction,
        resistance: (c.is_resisted || c.force.resistance != 0.0).then_some(c.force.resistance),
        rolling: c.force.rolling,
    };
    SavedSet {
        balls: set.balls.iter().enumerate().map(ball).collect(),
        contacts: set.contacts.iter().map(contact).collect(),
        length: Some(length).filter(|length| length.is_finite()),
        turning: kind == ClusterKind::Turning,
        heap: kind == ClusterKind::Asleep,
        padded: kind.padding(),
        spin: if let ClusterKind::Spinning { spin, .. } = kind { Some(spin.rate) } else { None },
        top_speed: set.top_speed,
    }
}
